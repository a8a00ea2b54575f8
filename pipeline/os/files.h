#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/errors.h"
#include "core/limits.h"
#include "core/paths.h"
#include "core/text.h"
#include "os/system_file.h"

// A failure of the machine throws MachineError.

namespace bakewell {

/// An editor or a virus scanner has kept a file open for longer than Bakewell waits. Only Windows minds that.
struct FileInUse : MachineError {
  using MachineError::MachineError;
};

/// For a path that the user has typed. On Windows it is spelt as the disk spells it, as far as it is there.
std::string absolute_path(std::string_view path);

/// What the file system says of a file. Only ever compared for equality: dates can go backwards.
struct FileStamp {
  int64_t size = 0;
  int64_t modified_ns = 0;
  int64_t changed_ns = 0;
  uint64_t inode = 0;
  /// File systems keep coarse times, so a file that is very new could be saved again and keep its stamp.
  bool has_settled() const;
  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

/// Nothing unless it is a regular file.
std::optional<FileStamp> stamp_of(const std::string& path);
/// Whether it has a stamp. What asks only this does not depend on the file's content.
bool is_file(const std::string& path);
bool is_folder(const std::string& path);
/// When a file was last read or written, as nearly as the file system keeps track.
int64_t last_used_ns(const std::string& path);

/// Letters and digits that no other call gives, on any machine.
std::string unique_token();

/// Nothing if there is no such file. Throws FormatError if it is too large or cannot be read, or if it cannot be told
/// whether there is one.
std::optional<std::string> read_file(const std::string& path, int64_t most_bytes = most_source_bytes);
/// Whether those are the bytes that Git LFS leaves in place of a file that it has not fetched.
inline bool is_lfs_pointer(std::string_view bytes) { return bytes.starts_with("version https://git-lfs"); }
/// The SHA-256 that such a pointer gives for its file, in hex. Empty for any other bytes.
std::string lfs_object_of(std::string_view bytes);
/// Writes in `scratch_folder`, which must be on the same disk, then renames: no reader sees half a file.
FileStamp write_file(const std::string& path, std::string_view bytes, const std::string& scratch_folder);
void write_file(const std::string& path, std::string_view bytes);
/// For a file that belongs to the user. A link stays a link, and a device such as /dev/null stays a device.
void write_named_file(const std::string& path, std::string_view bytes);
/// With its date.
void copy_file(const std::string& from, const std::string& to);
bool can_write_in(const std::string& folder);
/// Whether that is the name of a file that `write_file` has not finished.
bool is_partial_file(std::string_view name);
void make_folders(const std::string& path);
/// A new, empty folder among the system's temporary files. The caller removes it.
std::string make_temporary_folder();
void move_file(const std::string& from, const std::string& to);
/// Replaces whatever is at `path` with a symbolic link. Few users of Windows may make one, so there a folder gets a
/// junction and a file gets a hard link. On a drive that has neither, it is a copy.
void link_file(const std::string& target, const std::string& path);
void make_executable(const std::string& path);
/// Whether this process's standard output or error goes to that file.
bool is_own_output(const std::string& path);
void remove_file(const std::string& path);
void remove_tree(const std::string& path);
void try_to_remove_tree(const std::string& path) noexcept;
/// Removes `folder` and then its parents, up to but not including `root`, as long as they are empty.
void remove_empty_folders(const std::string& root, std::string folder);

/// Held until destroyed, or until the process dies.
class FileLock {
 public:
  FileLock(const std::string& path, const std::function<void()>& before_waiting);

 private:
  SystemFile file_;
};

}  // namespace bakewell
