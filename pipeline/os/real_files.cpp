#include "os/real_files.h"

#include "os/looks.h"
#include "os/system_files.h"

namespace bakewell {

std::optional<FileId> id_of_file(const std::string& path) {
  const FileStatus status = status_of(path, LastLink::followed);
  return status.is_known() ? std::optional(FileId{status.device, status.stamp.inode}) : std::nullopt;
}

std::string real_path(const std::string& path) { return look_at_destination(path); }

bool has_other_names(const std::string& path) {
  const FileStatus status = status_of(path, LastLink::kept);
  return status.kind == EntryKind::link || (status.kind == EntryKind::file && status.name_count > 1);
}

EntryKind entry_at(const std::string& path) { return look_at_entry(path); }

}  // namespace bakewell
