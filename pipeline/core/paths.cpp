#include <algorithm>
#include <filesystem>
#include "core/files.h"

// The part of files.h that works on the text of paths.

namespace bakewell {
namespace {

namespace fs = std::filesystem;

bool is_device_name(const std::string& part) {
  const std::string stem = lower_case(trimmed(part.substr(0, part.find('.'))));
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

std::string absolute_path(std::string_view path) { return normal_path(fs::absolute(path).string()); }

std::string relative_path(std::string_view path, std::string_view folder) {
  return fs::path(path).lexically_relative(folder).string();
}

std::string folder_of(std::string_view path) {
  const size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? "" : std::string(path.substr(0, std::max<size_t>(slash, 1)));
}

std::string file_name_of(std::string_view path) { return std::string(path.substr(path.find_last_of("/\\") + 1)); }

std::string extension_of(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  const size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 || name == ".." ? "" : lower_case(name.substr(dot));
}

std::string without_extension(std::string_view path) {
  return std::string(path.substr(0, path.size() - extension_of(path).size()));
}

bool stays_inside(std::string_view path) {
  const std::string normal = normal_path(path);
  return !normal.empty() && normal != "." && normal != ".." && !normal.starts_with("../") && !normal.starts_with('/');
}

bool is_within(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

std::optional<std::string> name_fault(const std::string& path, size_t most_bytes_a_part) {
  for (const std::string& part : split(path, '/')) {
    if (part.empty() || part.starts_with('.')) return "no part of it may be empty or start with a dot";
    if (part.size() > most_bytes_a_part) return "it is over " + std::to_string(most_bytes_a_part) + " bytes long";
    if (part.ends_with('.') || part.ends_with(' ')) return "it may not end with a dot or a space";
    if (is_device_name(part)) return "Windows keeps '" + part.substr(0, part.find('.')) + "' for a device";
    const auto forbidden = [](char letter) {
      return static_cast<unsigned char>(letter) < ' ' ||
             std::string_view("\\:*?\"<>|").find(letter) != std::string_view::npos;
    };
    if (std::any_of(part.begin(), part.end(), forbidden))
      return "it may not hold a line break or any of \\ : * ? \" < > |";
  }
  return std::nullopt;
}

}  // namespace bakewell
