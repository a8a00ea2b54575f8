#include "os/real_files.h"

#include <sys/stat.h>
#include <cerrno>
#include <filesystem>
#include "core/paths.h"
#include "os/files.h"

namespace bakewell {

std::optional<FileId> id_of_file(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileId{status.st_dev, status.st_ino};
}

std::string real_path(const std::string& path) {
  std::error_code error;
  const std::string real = std::filesystem::weakly_canonical(path, error).string();
  return absolute_path(error ? path : real);
}

EntryKind entry_at(const std::string& path) {
  struct stat status {};
  if (lstat(path.c_str(), &status) != 0)
    return errno == ENOENT || errno == ENOTDIR ? EntryKind::nothing : EntryKind::unknown;
  if (S_ISLNK(status.st_mode)) return EntryKind::link;
  if (S_ISDIR(status.st_mode)) return EntryKind::folder;
  return S_ISREG(status.st_mode) ? EntryKind::file : EntryKind::other;
}

}  // namespace bakewell
