#include "core/paths.h"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <filesystem>

#include "core/text.h"

namespace bakewell {
namespace {

constexpr bool has_drives = std::filesystem::path::preferred_separator == '\\';

bool starts_with_drive(std::string_view path) {
  return path.size() > 1 && path[1] == ':' && std::isalpha(static_cast<unsigned char>(path[0])) != 0;
}

/// Empty unless it is a whole path.
std::string_view top_of(std::string_view path) {
  if (has_drives && starts_with_drive(path) && (path.size() == 2 || path[2] == '/' || path[2] == '\\'))
    return path.substr(0, 2);
  if (has_drives && path.size() > 2 && (path.starts_with("//") || path.starts_with(R"(\\)")) && path[2] != '/') {
    const size_t server_end = path.find('/', 2);
    return path.substr(0, server_end == std::string_view::npos ? server_end : path.find('/', server_end + 1));
  }
  return path.substr(0, path.starts_with('/') ? 1 : 0);
}

/// Of a path with no top. They are never empty or `.`.
std::vector<std::string_view> parts_of(std::string_view path) {
  std::vector<std::string_view> parts;
  for (size_t start = 0; start < path.size();) {
    const std::string_view part = path.substr(start, path.find('/', start) - start);
    start += part.size() + 1;
    if (!part.empty() && part != ".") parts.push_back(part);
  }
  return parts;
}

void add_part(std::string& path, std::string_view part) {
  path.append(path.empty() || path.ends_with('/') ? "" : "/").append(part);
}

std::string with_dots_resolved(std::string_view path) {
  const std::string_view top = top_of(path);
  std::vector<std::string_view> kept;
  for (const std::string_view part : parts_of(path.substr(top.size()))) {
    if (part == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (part != ".." || top.empty()) {
      kept.push_back(part);
    }
  }
  std::string normal(top);
  for (const std::string_view part : kept) add_part(normal, part);
  return normal.empty() ? "." : normal;
}

bool is_forbidden(char letter) {
  switch (letter) {
    case '\\':
    case ':':
    case '*':
    case '?':
    case '"':
    case '<':
    case '>':
    case '|':
      return true;
    default:
      return static_cast<unsigned char>(letter) < ' ';
  }
}

std::string_view raw_extension(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  const size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 || name == ".." ? "" : name.substr(dot);
}

bool is_device_name(std::string_view part) {
  const std::string_view typed = trimmed(part.substr(0, part.find('.')));
  if (typed.size() != 3 && typed.size() != 4) return false;
  const std::string stem = lower_case(typed);
  const bool numbered = stem.size() == 4 && stem[3] >= '1' && stem[3] <= '9';
  return stem == "con" || stem == "prn" || stem == "aux" || stem == "nul" ||
         (numbered && (stem.starts_with("com") || stem.starts_with("lpt")));
}

}  // namespace

bool is_whole_path(std::string_view path) { return !top_of(path).empty(); }

bool names_a_server(std::string_view path) { return has_drives && normal_path(path).starts_with("//"); }

std::string share_of(std::string_view path) {
  return names_a_server(path) ? lower_case(top_of(normal_path(path))) : "";
}

bool is_absolute_anywhere(std::string_view path) {
  return path.starts_with('/') || path.starts_with('\\') || starts_with_drive(path);
}

std::string join_path(std::string_view folder, std::string_view path) {
  if (folder.empty() || folder == "." || is_whole_path(path)) return std::string(path);
  std::string whole;
  whole.reserve(folder.size() + path.size() + 1);
  return std::move(whole.append(folder).append(path.empty() || folder.ends_with('/') ? "" : "/").append(path));
}

std::string normal_path(std::string_view path) {
  std::string normal = replace_all(std::string(path), "\\", "/");
  if (normal.starts_with('.') || normal.find("/.") != std::string::npos || normal.find("//") != std::string::npos)
    normal = with_dots_resolved(normal);
  if (normal.size() > 1 && normal.ends_with('/')) normal.pop_back();
  return normal;
}

std::string path_named_in(std::string_view file, std::string_view named) {
  const bool is_rooted = named.starts_with('/') || named.starts_with('\\');
  return normal_path(join_path(is_rooted ? "/" : folder_of(file), "./" + std::string(named)));
}

std::string relative_path(std::string_view path, std::string_view folder) {
  const std::string_view top = top_of(path);
  if (top != top_of(folder)) return top.empty() || !is_whole_path(folder) ? "" : std::string(path);
  const auto parts = parts_of(path.substr(top.size()));
  const auto folder_parts = parts_of(folder.substr(top.size()));
  const auto [part, folder_part] = std::mismatch(parts.begin(), parts.end(), folder_parts.begin(), folder_parts.end());
  const ptrdiff_t depth = (folder_parts.end() - folder_part) - 2 * std::count(folder_part, folder_parts.end(), "..");
  if (depth < 0) return "";
  std::string relative;
  for (ptrdiff_t step = 0; step < depth; ++step) add_part(relative, "..");
  std::for_each(part, parts.end(), [&](std::string_view name) { add_part(relative, name); });
  return relative.empty() ? "." : relative;
}

std::string folder_of(std::string_view path) {
  const size_t slash = path.rfind('/');
  if (slash == std::string_view::npos || top_of(path).size() == path.size()) return "";
  return std::string(path.substr(0, std::max<size_t>(slash, 1)));
}

std::string file_name_of(std::string_view path) { return std::string(path.substr(path.find_last_of("/\\") + 1)); }

std::string extension_of(std::string_view path) { return lower_case(raw_extension(path)); }

std::string without_extension(std::string_view path) {
  return std::string(path.substr(0, path.size() - raw_extension(path).size()));
}

std::string fixed_part(const std::string& pattern) { return folder_of(pattern.substr(0, pattern.find_first_of("*?"))); }

bool stays_inside(std::string_view path) {
  const std::string normal = normal_path(path);
  return !normal.empty() && normal != "." && normal != ".." && !normal.starts_with("../") &&
         !is_absolute_anywhere(normal);
}

bool is_within(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

std::optional<std::string> name_fault(const std::string& path, size_t most_bytes_a_part) {
  for (size_t start = 0; start <= path.size();) {
    const std::string_view part = std::string_view(path).substr(start, path.find('/', start) - start);
    start += part.size() + 1;
    if (part.empty() || part.starts_with('.')) return "no part of it may be empty or start with a dot";
    if (part.size() > most_bytes_a_part) return "it is over " + std::to_string(most_bytes_a_part) + " bytes long";
    if (part.ends_with('.') || part.ends_with(' ')) return "it may not end with a dot or a space";
    if (is_device_name(part)) return "Windows keeps '" + std::string(part.substr(0, part.find('.'))) + "' for a device";
    if (std::any_of(part.begin(), part.end(), is_forbidden))
      return "it may not hold a line break or any of \\ : * ? \" < > |";
  }
  return std::nullopt;
}

}  // namespace bakewell
