#pragma once

#include <optional>
#include <string>
#include <string_view>

// Paths are UTF-8 text with forward slashes. These functions work on the text alone, and never look at a disk.
// On Windows the top folders are `C:` and `//server/share`, with no slash at their ends.

namespace bakewell {

/// Whether it starts at a top folder of this system.
bool is_whole_path(std::string_view path);
/// By its text alone. Never so on Linux.
bool names_a_server(std::string_view path);
/// The `//server/share` that it is on, in lower case. Empty if it names no server.
std::string share_of(std::string_view path);
/// Whether Linux or Windows would not take it from the folder at hand. What content names is judged by this, so that
/// the verdict is the same on both.
bool is_absolute_anywhere(std::string_view path);
std::string join_path(std::string_view folder, std::string_view path);
/// With `.` and `..` resolved by the text alone, and backslashes turned round.
std::string normal_path(std::string_view path);
/// Where a path that a file holds leads. It is the same on every system, so a drive is taken for a folder.
std::string path_named_in(std::string_view file, std::string_view named);
/// A path on another drive stays as it is.
std::string relative_path(std::string_view path, std::string_view folder);
/// Empty for a bare name, and for a top folder.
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
/// The folders of a pattern that come before its first wildcard.
std::string fixed_part(const std::string& pattern);

}  // namespace bakewell
