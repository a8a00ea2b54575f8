#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/limits.h"
#include "core/text.h"

// Paths are UTF-8 text with forward slashes. A failure of the machine throws MachineError.

namespace bakewell {

std::string join_path(std::string_view folder, std::string_view path);
/// With `.` and `..` resolved by the text alone, and backslashes turned round.
std::string normal_path(std::string_view path);
std::string absolute_path(std::string_view path);
std::string relative_path(std::string_view path, std::string_view folder);
/// Empty for a bare name.
std::string folder_of(std::string_view path);
std::string file_name_of(std::string_view path);
/// In lower case, with its dot.
std::string extension_of(std::string_view path);
std::string without_extension(std::string_view path);
/// Whether a relative path names something below the folder that it starts from.
bool stays_inside(std::string_view path);
/// Whether a path is that folder or lies below it, by the text alone.
bool is_within(std::string_view path, std::string_view folder);
/// Why Windows or Bakewell cannot have a file at that relative path, or nothing if they can.
std::optional<std::string> name_fault(const std::string& path, size_t most_bytes_a_part = 255);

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
bool is_folder(const std::string& path);
/// When a file was last read or written, as nearly as the file system keeps track.
int64_t last_used_ns(const std::string& path);

int64_t wall_clock_ns();
int64_t steady_clock_ns();
inline double seconds_since(int64_t steady_ns) { return static_cast<double>(steady_clock_ns() - steady_ns) / 1e9; }
/// Letters and digits that no other call gives, on any machine.
std::string unique_token();

/// Nothing if there is no such file. Throws FormatError if there is one that is too large or may not be read.
std::optional<std::string> read_file(const std::string& path, int64_t most_bytes = most_source_bytes);
/// Whether those are the bytes that Git LFS leaves in place of a file that it has not fetched.
inline bool is_lfs_pointer(std::string_view bytes) { return bytes.starts_with("version https://git-lfs"); }
/// Writes in `scratch_folder`, which must be on the same disk, then renames: no reader sees half a file.
FileStamp write_file(const std::string& path, std::string_view bytes, const std::string& scratch_folder);
void write_file(const std::string& path, std::string_view bytes);
/// Whether that is the name of a file that `write_file` has not finished.
bool is_partial_file(std::string_view name);
void make_folders(const std::string& path);
void move_file(const std::string& from, const std::string& to);
/// Replaces whatever is at `path` with a symbolic link.
void link_file(const std::string& target, const std::string& path);
void make_executable(const std::string& path);
/// Whether this process's standard output or error goes to that file.
bool is_own_output(const std::string& path);
void remove_file(const std::string& path);
void remove_tree(const std::string& path);
/// Removes `folder` and then its parents, up to but not including `root`, as long as they are empty.
void remove_empty_folders(const std::string& root, std::string folder);

/// The sorted names of all that a folder holds.
Names entries_of(const std::string& folder);
/// Sorted paths, from `root`, of the files below `folder`. Hidden entries, and folders that `enter` declines, are left
/// out.
Names list_files(const std::string& root, const std::string& folder,
                 const std::function<bool(const std::string&)>& enter);
Names glob_files(const std::string& root, const std::string& pattern);
/// The folders of a pattern that come before its first wildcard.
std::string fixed_part(const std::string& pattern);
/// The path as the disk spells it, if one matches but for letter case.
std::optional<std::string> real_spelling(const std::string& root, const std::string& path);

/// Held until destroyed, or until the process dies.
class FileLock {
 public:
  FileLock(const std::string& path, const std::function<void()>& before_waiting);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  int descriptor_;
};

}  // namespace bakewell
