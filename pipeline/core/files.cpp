#include "core/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <filesystem>

#include "core/errors.h"

namespace bakewell {
namespace {

namespace fs = std::filesystem;

std::string error_text(int code) { return std::generic_category().message(code); }

[[noreturn]] void fail(std::string_view action, const std::string& path, int code) {
  throw MachineError(fmt::format("cannot {} {}: {}", action, path, error_text(code)));
}

int64_t nanoseconds(const timespec& time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; }

Names entries_of(const std::string& folder) {
  Names names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    names.push_back(entry->path().filename().string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

void walk(const std::string& root, const std::string& folder, const std::function<bool(const std::string&)>& enter,
          std::vector<ino_t>& above, Names& files) {
  for (const std::string& name : entries_of(join_path(root, folder))) {
    const std::string path = join_path(folder, name);
    struct stat status {};
    if (name.starts_with('.') || stat(join_path(root, path).c_str(), &status) != 0) continue;
    if (S_ISREG(status.st_mode)) files.push_back(path);
    const bool loops = std::find(above.begin(), above.end(), status.st_ino) != above.end();
    if (!S_ISDIR(status.st_mode) || loops || !enter(path)) continue;
    above.push_back(status.st_ino);
    walk(root, path, enter, above, files);
    above.pop_back();
  }
}

}  // namespace

std::string join_path(std::string_view folder, std::string_view path) {
  if (folder.empty() || folder == "." || path.starts_with('/')) return std::string(path);
  return path.empty() ? std::string(folder) : fmt::format("{}{}{}", folder, folder.ends_with('/') ? "" : "/", path);
}

std::string normal_path(std::string_view path) {
  std::string normal = fs::path(replace_all(std::string(path), "\\", "/")).lexically_normal().string();
  if (normal.size() > 1 && normal.ends_with('/')) normal.pop_back();
  return normal;
}

std::string absolute_path(std::string_view path) { return normal_path(fs::absolute(path).string()); }

std::string relative_path(std::string_view path, std::string_view folder) {
  return fs::path(path).lexically_relative(folder).string();
}

std::string folder_of(std::string_view path) {
  const size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? "" : std::string(path.substr(0, std::max<size_t>(slash, 1)));
}

std::string file_name_of(std::string_view path) { return std::string(path.substr(path.find_last_of("/\\") + 1)); }

std::string extension_of(std::string_view path) { return lower_case(fs::path(path).extension().string()); }

std::string without_extension(std::string_view path) {
  return std::string(path.substr(0, path.size() - extension_of(path).size()));
}

bool stays_inside(std::string_view path) {
  const std::string normal = normal_path(path);
  return !normal.empty() && normal != "." && normal != ".." && !normal.starts_with("../") && !normal.starts_with('/');
}

std::optional<FileStamp> stamp_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileStamp{status.st_size, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim), status.st_ino};
}

bool is_folder(const std::string& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

int64_t wall_clock_ns() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

std::optional<std::string> read_file(const std::string& path) {
  const auto stamp = stamp_of(path);
  if (!stamp) return std::nullopt;
  constexpr int64_t most_bytes = int64_t{2} << 30U;
  if (stamp->size > most_bytes) throw FormatError("it is larger than 2 GB");
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) throw FormatError(error_text(errno));
  std::string bytes(static_cast<size_t>(stamp->size), '\0');
  size_t filled = 0;
  ssize_t got = 0;
  while (filled < bytes.size() && (got = read(file, bytes.data() + filled, bytes.size() - filled)) > 0) {
    filled += static_cast<size_t>(got);
  }
  const int code = errno;
  close(file);
  if (got < 0) fail("read", path, code);
  bytes.resize(filled);
  return bytes;
}

void write_file(const std::string& path, std::string_view bytes, const std::string& scratch_folder) {
  static std::atomic<uint64_t> serial_number;
  make_folders(scratch_folder);
  make_folders(folder_of(path));
  const std::string temporary = join_path(scratch_folder, fmt::format(".{}-{}.part", getpid(), serial_number++));
  const int file = open(temporary.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (file < 0) fail("write", path, errno);
  ssize_t put = 0;
  while (!bytes.empty() && (put = write(file, bytes.data(), bytes.size())) > 0)
    bytes.remove_prefix(static_cast<size_t>(put));
  int code = bytes.empty() ? 0 : errno;
  if (close(file) != 0 && code == 0) code = errno;
  if (code == 0 && rename(temporary.c_str(), path.c_str()) != 0) code = errno;
  if (code == 0) return;
  unlink(temporary.c_str());
  fail("write", path, code);
}

void write_file(const std::string& path, std::string_view bytes) { write_file(path, bytes, folder_of(path)); }

void make_folders(const std::string& path) {
  std::error_code error;
  if (!path.empty() && !fs::create_directories(path, error) && error && !is_folder(path))
    fail("create", path, error.value());
}

void move_file(const std::string& from, const std::string& to) {
  make_folders(folder_of(to));
  if (rename(from.c_str(), to.c_str()) != 0) fail("move", from, errno);
}

void link_file(const std::string& target, const std::string& path) {
  make_folders(folder_of(path));
  remove_file(path);
  if (symlink(target.c_str(), path.c_str()) != 0) fail("link", path, errno);
}

void make_executable(const std::string& path) {
  if (chmod(path.c_str(), 0755) != 0) fail("set the permissions of", path, errno);
}

bool is_own_output(const std::string& path) {
  std::error_code error;
  return fs::equivalent(path, "/dev/stdout", error) || fs::equivalent(path, "/dev/stderr", error);
}

void remove_file(const std::string& path) {
  if (unlink(path.c_str()) != 0 && errno != ENOENT && errno != ENOTDIR) fail("remove", path, errno);
}

void remove_tree(const std::string& path) {
  std::error_code error;
  fs::remove_all(path, error);
  if (error) fail("remove", path, error.value());
}

void remove_empty_folders(const std::string& root, std::string folder) {
  while (!folder.empty() && rmdir(join_path(root, folder).c_str()) == 0) folder = folder_of(folder);
}

Names list_files(const std::string& root, const std::string& folder,
                 const std::function<bool(const std::string&)>& enter) {
  Names files;
  std::vector<ino_t> above;
  walk(root, folder, enter, above, files);
  std::sort(files.begin(), files.end());
  return files;
}

std::string fixed_part(const std::string& pattern) { return folder_of(pattern.substr(0, pattern.find_first_of("*?"))); }

Names glob_files(const std::string& root, const std::string& pattern) {
  if (!has_wildcard(pattern)) return stamp_of(join_path(root, pattern)) ? Names{pattern} : Names{};
  const auto depth = [](const std::string& path) { return std::count(path.begin(), path.end(), '/'); };
  const bool any_depth = pattern.find("**") != std::string::npos;
  Names files = list_files(root, fixed_part(pattern),
                           [&](const std::string& folder) { return any_depth || depth(folder) < depth(pattern); });
  std::erase_if(files, [&](const std::string& path) { return !glob_matches(pattern, path); });
  return files;
}

std::optional<std::string> real_spelling(const std::string& root, const std::string& path) {
  std::string real;
  for (const std::string& part : split(path, '/')) {
    const Names names = entries_of(join_path(root, real));
    auto found = std::find(names.begin(), names.end(), part);
    if (found == names.end()) {
      found = std::find_if(names.begin(), names.end(),
                           [&](const auto& name) { return lower_case(name) == lower_case(part); });
    }
    if (found == names.end() && part != "..") return std::nullopt;
    real = join_path(real, part == ".." ? part : *found);
  }
  return stamp_of(join_path(root, real)) ? std::optional(real) : std::nullopt;
}

FileLock::FileLock(const std::string& path, const std::function<void()>& before_waiting)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail("open", path, errno);
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
  before_waiting();
  if (flock(descriptor_, LOCK_EX) != 0) fail("lock", path, errno);
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace bakewell
