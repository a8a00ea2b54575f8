#include "os/real_files.h"

#include <sys/stat.h>
#include "os/files.h"
#include "os/looks.h"

namespace bakewell {

std::optional<FileId> id_of_file(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileId{status.st_dev, status.st_ino};
}

std::string real_path(const std::string& path) { return look_at_destination(path); }

bool has_other_names(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 &&
         (S_ISLNK(status.st_mode) || (S_ISREG(status.st_mode) && status.st_nlink > 1));
}

EntryKind entry_at(const std::string& path) { return look_at_entry(path); }

}  // namespace bakewell
