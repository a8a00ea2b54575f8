#include "core/paths.h"

#include <algorithm>
#include <filesystem>

#include "core/text.h"

namespace bakewell {
namespace {

namespace fs = std::filesystem;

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

std::string join_path(std::string_view folder, std::string_view path) {
  if (folder.empty() || folder == "." || path.starts_with('/')) return std::string(path);
  std::string whole;
  whole.reserve(folder.size() + path.size() + 1);
  return std::move(whole.append(folder).append(path.empty() || folder.ends_with('/') ? "" : "/").append(path));
}

std::string normal_path(std::string_view path) {
  std::string normal = replace_all(std::string(path), "\\", "/");
  if (normal.starts_with('.') || normal.find("/.") != std::string::npos || normal.find("//") != std::string::npos)
    normal = fs::path(normal).lexically_normal().string();
  if (normal.size() > 1 && normal.ends_with('/')) normal.pop_back();
  return normal;
}

std::string relative_path(std::string_view path, std::string_view folder) {
  return fs::path(path).lexically_relative(folder).string();
}

std::string folder_of(std::string_view path) {
  const size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? "" : std::string(path.substr(0, std::max<size_t>(slash, 1)));
}

std::string file_name_of(std::string_view path) { return std::string(path.substr(path.find_last_of("/\\") + 1)); }

std::string extension_of(std::string_view path) { return lower_case(raw_extension(path)); }

std::string without_extension(std::string_view path) {
  return std::string(path.substr(0, path.size() - raw_extension(path).size()));
}

std::string fixed_part(const std::string& pattern) { return folder_of(pattern.substr(0, pattern.find_first_of("*?"))); }

bool stays_inside(std::string_view path) {
  const std::string normal = normal_path(path);
  return !normal.empty() && normal != "." && normal != ".." && !normal.starts_with("../") && !normal.starts_with('/');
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
