#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

#include "os/files.h"

// What a path really leads to. `id_of_file` and `has_other_names` tell no `LookObserver`, so a unit that uses one
// must also look at the file.

namespace bakewell {

struct FileId {
  uint64_t device = 0;
  uint64_t inode = 0;

  friend auto operator<=>(const FileId&, const FileId&) = default;
};

/// The same for every path that leads to one file, through links or in another letter case.
std::optional<FileId> id_of_file(const std::string& path);

/// With every link resolved. The path need not exist.
std::string real_path(const std::string& path);

/// Whether it is a link, or a file with several hard links. It can then be written to by a path in another folder.
bool has_other_names(const std::string& path);

enum class EntryKind { nothing, file, folder, link, other, unknown };

/// What has that very name: a link is not followed. `unknown` is for a folder that may not be entered.
EntryKind entry_at(const std::string& path);
inline bool is_taken(const std::string& path) { return entry_at(path) != EntryKind::nothing; }
inline bool is_broken_link(const std::string& path) {
  return entry_at(path) == EntryKind::link && !is_folder(path) && !id_of_file(path);
}

}  // namespace bakewell
