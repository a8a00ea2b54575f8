#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "os/real_files.h"

// The calls to the file system, which linux/ and windows/ each have. They are for os/ alone, as they neither obey a
// confinement nor tell a `LookObserver`. Each also has `absolute_path` and `is_own_output` of files.h.

namespace bakewell {

/// Another program has the file open, and has not let go of it for a while.
inline constexpr std::errc held_open = std::errc::text_file_busy;

inline bool means_absent(const std::error_code& error) {
  return error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory;
}

inline std::string cause_of(const std::error_code& error) {
  return error == held_open ? "another program has it open" : error.message();
}

struct FileStatus {
  EntryKind kind = EntryKind::nothing;
  FileStamp stamp;
  uint64_t device = 0;
  uint64_t name_count = 0;
  int64_t read_ns = 0;

  bool is_known() const { return kind != EntryKind::nothing && kind != EntryKind::unknown; }
};

/// What to do with a link at the end of a path.
enum class LastLink { followed, kept };

FileStatus status_of(const std::string& path, LastLink link);

/// Gives the status of many entries of a folder, which may be quicker than by their whole paths.
class OpenFolder {
 public:
  /// `path` ends in a slash.
  explicit OpenFolder(std::string path);
  OpenFolder(const OpenFolder&) = delete;
  OpenFolder& operator=(const OpenFolder&) = delete;
  ~OpenFolder();

  const std::string& path() const { return path_; }
  FileStatus status_of(const char* name, LastLink link) const;

 private:
  std::string path_;
  int descriptor_ = -1;
};

struct FolderEntry {
  std::string name;
  EntryKind kind = EntryKind::unknown;  ///< Some file systems do not say.
};

/// In no order, and without `.` and `..`.
std::error_code read_entries(const std::string& folder, std::vector<FolderEntry>& entries);

/// A whole path, with every link resolved as far as the path exists.
std::string resolve_links(const std::string& path);
/// The same, but it minds a link to what is not there yet, as creating the file would. Nothing if it cannot be told.
std::optional<std::string> destination_of(const std::string& path);

bool may_create_in(const std::string& folder);
/// Another machine may write to it, and this one is then not told.
bool is_shared_drive(const std::string& folder);
/// Whether one watch serves a folder and all below it.
bool can_watch_trees();

// These replace and remove a read-only file like any other.

std::error_code rename_entry(const std::string& from, const std::string& to);
std::error_code copy_with_date(const std::string& from, const std::string& to);
std::error_code delete_file(const std::string& path);
std::error_code delete_empty_folder(const std::string& path);
/// It follows no link.
std::error_code delete_tree(const std::string& path);
std::error_code create_folders(const std::string& path);
/// Fails if there is one. Only this user may enter it.
std::error_code create_private_folder(const std::string& path);
/// See `link_file`.
std::error_code create_link(const std::string& target, const std::string& path);
std::error_code allow_running(const std::string& path);

}  // namespace bakewell
