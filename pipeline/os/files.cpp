#include "os/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <random>

#include <fstream>
#include "core/errors.h"
#include "os/clock.h"
#include "os/confinement.h"
#include "os/looks.h"
#include "os/real_files.h"

namespace bakewell {
namespace {

namespace fs = std::filesystem;

std::string error_text(int code) { return std::generic_category().message(code); }

[[noreturn]] void fail(std::string_view action, const std::string& path, int code) {
  throw MachineError(fmt::format("cannot {} {}: {}", action, path, error_text(code)));
}

/// The fault may pass, and leave no mark on the file.
[[noreturn]] void refuse_to_read(int code) {
  distrust_looks();
  throw FormatError(error_text(code));
}

/// Throws unless it is sure that no file is there.
void confirm_absence(const std::string& path) {
  if (is_out_of_reach(path)) {
    distrust_looks();
    throw FormatError(out_of_reach_cause);
  }
  const int entry = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (entry >= 0) {
    close(entry);
  } else if (errno != ENOENT && errno != ENOTDIR && errno != ENAMETOOLONG) {
    refuse_to_read(errno);
  }
}

/// To replace or remove an entry, which follows no link at its end.
void require_entry_within_reach(const char* action, const std::string& path) {
  if (!is_out_of_reach(folder_of(path))) return;
  require_within_reach(action, entry_at(path) == EntryKind::link ? folder_of(path) : path);
}

int open_to_lock(const std::string& path) {
  require_within_reach("lock", path);
  return open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
}

/// Tries again after making the folder, which is nearly always there already.
template <class Call>
int in_folder(const std::string& folder, const Call& call) {
  const int result = call();
  if (result >= 0 || errno != ENOENT) return result;
  make_folders(folder);
  return call();
}

}  // namespace

std::string absolute_path(std::string_view path) { return normal_path(fs::absolute(path).string()); }

bool FileStamp::has_settled() const {
  // Times that are whole hundredths of a second come from a file system that may keep them to 2 s.
  const int64_t settling_ns = changed_ns % 10'000'000 == 0 ? 2'100'000'000 : 50'000'000;
  return wall_clock_ns() - changed_ns > settling_ns;
}

std::optional<FileStamp> stamp_of(const std::string& path) {
  const FileStamp stamp = look_at(FileLook::Kind::stamp, path);
  return stamp.size < 0 ? std::nullopt : std::optional(stamp);
}

bool is_file(const std::string& path) { return look_at(FileLook::Kind::presence, path).size >= 0; }

bool is_folder(const std::string& path) { return look_at(FileLook::Kind::presence, path) == some_folder; }

int64_t last_used_ns(const std::string& path) {
  struct stat status {};
  stat(path.c_str(), &status);
  const auto nanoseconds = [](const timespec& time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; };
  return std::max(nanoseconds(status.st_atim), nanoseconds(status.st_mtim));
}

std::string unique_token() {
  static const std::string process = [] {
    std::random_device dice;
    return fmt::format("{:08x}{:08x}", dice(), dice());
  }();
  static std::atomic<uint64_t> serial_number;
  return process + std::to_string(serial_number++);
}

std::optional<std::string> read_file(const std::string& path, int64_t most_bytes) {
  const auto stamp = stamp_of(path);
  if (!stamp) {
    confirm_absence(path);
    return std::nullopt;
  }
  if (stamp->size > most_bytes) throw FormatError("it is larger than the limit of " + size_text(most_bytes));
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0 && errno == ENOENT) return std::nullopt;
  if (file < 0) refuse_to_read(errno);
  std::string bytes(static_cast<size_t>(stamp->size), '\0');
  size_t filled = 0;
  ssize_t got = 0;
  while (filled < bytes.size() && (got = read(file, bytes.data() + filled, bytes.size() - filled)) > 0) {
    filled += static_cast<size_t>(got);
  }
  const int code = errno;
  close(file);
  if (got < 0) refuse_to_read(code);
  bytes.resize(filled);
  return bytes;
}

FileStamp write_file(const std::string& path, std::string_view bytes, const std::string& scratch_folder) {
  require_entry_within_reach("write", path);
  if (scratch_folder != folder_of(path)) require_within_reach("write in", scratch_folder);
  const std::string temporary = join_path(scratch_folder, "." + unique_token() + ".part");
  const int file =
      in_folder(scratch_folder, [&] { return open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666); });
  if (file < 0) fail("write", path, errno);
  ssize_t put = 0;
  while (!bytes.empty() && (put = write(file, bytes.data(), bytes.size())) > 0)
    bytes.remove_prefix(static_cast<size_t>(put));
  int code = bytes.empty() ? 0 : errno;
  if (close(file) != 0 && code == 0) code = errno;
  if (code == 0 && in_folder(folder_of(path), [&] { return rename(temporary.c_str(), path.c_str()); }) != 0)
    code = errno;
  if (code != 0) {
    unlink(temporary.c_str());
    fail("write", path, code);
  }
  return stamp_of_own_file(path);
}

std::string lfs_object_of(std::string_view bytes) {
  constexpr std::string_view mark = "\noid sha256:";
  constexpr size_t digits = 64;
  const size_t at = is_lfs_pointer(bytes) ? bytes.find(mark) : std::string::npos;
  if (at == std::string::npos) return "";
  const std::string_view id = bytes.substr(at + mark.size(), digits);
  return id.size() == digits && id.find_first_not_of("0123456789abcdef") == std::string::npos ? std::string(id) : "";
}

bool is_partial_file(std::string_view name) { return name.starts_with('.') && name.ends_with(".part"); }

void write_file(const std::string& path, std::string_view bytes) { write_file(path, bytes, folder_of(path)); }

void write_named_file(const std::string& path, std::string_view bytes) {
  require_within_reach("write", path);
  std::error_code error;
  if (!fs::is_other(path, error)) return write_file(real_path(path), bytes);
  std::ofstream device(path, std::ios::binary);
  if (!(device << bytes << std::flush)) fail("write", path, errno);
}

void copy_file(const std::string& from, const std::string& to) {
  require_within_reach("copy", from);
  require_within_reach("write", to);
  make_folders(folder_of(to));
  std::error_code error;
  fs::copy_file(from, to, fs::copy_options::overwrite_existing, error);
  if (!error) fs::last_write_time(to, fs::last_write_time(from, error), error);
  if (error) fail("copy", from, error.value());
}

bool can_write_in(const std::string& folder) {
  return !is_out_of_reach(folder) && faccessat(AT_FDCWD, folder.c_str(), W_OK | X_OK, AT_EACCESS) == 0;
}

void make_folders(const std::string& path) {
  require_within_reach("create", path);
  std::error_code error;
  if (!path.empty() && !fs::create_directories(path, error) && error && !is_folder(path))
    fail("create", path, error.value());
}

std::string make_temporary_folder() {
  std::string path = (fs::temp_directory_path() / "bakewell-XXXXXX").string();
  if (mkdtemp(path.data()) == nullptr) fail("create", path, errno);
  bring_within_reach(path);
  return path;
}

void move_file(const std::string& from, const std::string& to) {
  require_entry_within_reach("move", from);
  make_folders(folder_of(to));
  if (rename(from.c_str(), to.c_str()) != 0) fail("move", from, errno);
}

void link_file(const std::string& target, const std::string& path) {
  make_folders(folder_of(path));
  remove_file(path);
  if (symlink(target.c_str(), path.c_str()) != 0) fail("link", path, errno);
}

void make_executable(const std::string& path) {
  require_within_reach("change", path);
  if (chmod(path.c_str(), 0755) != 0) fail("set the permissions of", path, errno);
}

bool is_own_output(const std::string& path) {
  std::error_code error;
  return fs::equivalent(path, "/dev/stdout", error) || fs::equivalent(path, "/dev/stderr", error);
}

void remove_file(const std::string& path) {
  require_entry_within_reach("remove", path);
  if (unlink(path.c_str()) != 0 && errno != ENOENT && errno != ENOTDIR) fail("remove", path, errno);
}

void remove_tree(const std::string& path) {
  require_entry_within_reach("remove", path);
  std::error_code error;
  fs::remove_all(path, error);
  if (error) fail("remove", path, error.value());
}

void try_to_remove_tree(const std::string& path) noexcept {
  std::error_code ignored;
  if (!is_out_of_reach(path)) fs::remove_all(path, ignored);
}

void remove_empty_folders(const std::string& root, std::string folder) {
  while (!folder.empty() && !is_out_of_reach(join_path(root, folder)) && rmdir(join_path(root, folder).c_str()) == 0)
    folder = folder_of(folder);
}

FileLock::FileLock(const std::string& path, const std::function<void()>& before_waiting)
    : descriptor_(open_to_lock(path)) {
  if (descriptor_ < 0) fail("open", path, errno);
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
  before_waiting();
  if (flock(descriptor_, LOCK_EX) != 0) fail("lock", path, errno);
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace bakewell
