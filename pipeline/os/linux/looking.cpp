// The calls of system_files.h that change nothing.

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <utility>

#include "core/groups.h"
#include "os/linux/errors.h"
#include "os/system_files.h"

namespace bakewell {
namespace {

EntryKind kind_of_type(unsigned type) {
  if (type == DT_REG) return EntryKind::file;
  if (type == DT_DIR) return EntryKind::folder;
  if (type == DT_LNK) return EntryKind::link;
  return type == DT_UNKNOWN ? EntryKind::unknown : EntryKind::other;
}

FileStatus status_in(int folder, const char* path, LastLink link) {
  struct stat status {};
  if (const auto error = error_of(fstatat(folder, path, &status, link == LastLink::kept ? AT_SYMLINK_NOFOLLOW : 0)))
    return {means_absent(error) ? EntryKind::nothing : EntryKind::unknown};
  const auto nanoseconds = [](const timespec& time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; };
  return {kind_of_type(IFTODT(status.st_mode)),
          {status.st_size, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim), status.st_ino},
          status.st_dev,
          status.st_nlink,
          nanoseconds(status.st_atim)};
}

}  // namespace

std::string absolute_path(std::string_view path) { return normal_path(std::filesystem::absolute(path).string()); }

FileStatus status_of(const std::string& path, LastLink link) { return status_in(AT_FDCWD, path.c_str(), link); }

OpenFolder::OpenFolder(std::string path)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)) {}

OpenFolder::~OpenFolder() {
  if (descriptor_ >= 0) close(descriptor_);
}

FileStatus OpenFolder::status_of(const char* name, LastLink link) const {
  return descriptor_ < 0 ? FileStatus{} : status_in(descriptor_, name, link);
}

std::error_code read_entries(const std::string& folder, std::vector<FolderEntry>& entries) {
  DIR* stream = opendir(folder.c_str());
  if (stream == nullptr) return error_of(-1);
  errno = 0;
  for (const dirent* entry = nullptr; (entry = readdir(stream)) != nullptr; errno = 0) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") entries.push_back({entry->d_name, kind_of_type(entry->d_type)});
  }
  const bool is_whole = errno == 0;
  closedir(stream);
  return is_whole ? std::error_code() : std::make_error_code(std::errc::io_error);
}

std::string resolve_links(const std::string& path) {
  std::error_code error;
  const std::string real = std::filesystem::weakly_canonical(path, error).string();
  return absolute_path(error ? path : real);
}

std::optional<std::string> destination_of(const std::string& path) {
  constexpr int most_links = 40;
  const auto parts_from_last = [](const std::string& text) {
    const Names parts = split(text, '/');
    return Names(parts.rbegin(), parts.rend());
  };
  std::string reached = "/";
  Names left = parts_from_last(std::filesystem::absolute(path.empty() ? "." : path).string());
  for (int links = 0; !left.empty();) {
    const std::string part = std::move(left.back());
    left.pop_back();
    if (part.empty() || part == ".") continue;
    const std::string next = part == ".." ? (reached == "/" ? reached : folder_of(reached)) : join_path(reached, part);
    std::error_code is_no_link;
    const std::string target = std::filesystem::read_symlink(next, is_no_link).string();
    if (is_no_link) {
      reached = next;
      continue;
    }
    if (++links > most_links) return std::nullopt;
    if (target.starts_with('/')) reached.resize(1);
    for (std::string& inner : parts_from_last(target)) left.push_back(std::move(inner));
  }
  return reached;
}

bool may_create_in(const std::string& folder) {
  return faccessat(AT_FDCWD, folder.c_str(), W_OK | X_OK, AT_EACCESS) == 0;
}

bool is_shared_drive(const std::string& folder) {
  // The numbers are from statfs(2).
  constexpr std::array<uint64_t, 12> types{
      0x6969,      // NFS
      0xFF534D42,  // CIFS
      0xFE534D42,  // SMB2
      0x01021997,  // 9P, as WSL 2 mounts Windows's drives
      0x53464846,  // WSL 1
      0x65735546,  // FUSE and virtiofs
      0x786F4256,  // VirtualBox's shared folders
      0x00C36400,  // Ceph
      0x0BD00BD0,  // Lustre
      0x47504653,  // GPFS
      0x19830326,  // BeeGFS
      0x5346414F,  // AFS
  };
  struct statfs drive {};
  return statfs(folder.c_str(), &drive) == 0 && contains(types, static_cast<uint64_t>(drive.f_type));
}

bool can_watch_trees() { return false; }

bool is_own_output(const std::string& path) {
  std::error_code error;
  return std::filesystem::equivalent(path, "/dev/stdout", error) ||
         std::filesystem::equivalent(path, "/dev/stderr", error);
}

}  // namespace bakewell
