#include "formats/links/unreal_links.h"

#include <algorithm>

#include "core/encoding.h"
#include "core/groups.h"
#include "formats/links/string_literals.h"
#include "formats/unreal/package.h"

namespace bakewell {
namespace {

bool may_be_package(std::string_view name) {
  return name.size() > 1 && name.starts_with('/') && name[1] != '/' && !name.starts_with("/Script/");
}

/// Of a path that names an object, as `/Game/Town.Town` does.
FileLink::Need need_of_setting(std::string_view key) {
  // The game starts without these.
  return key.starts_with("Editor") || key.ends_with("MapOverride") ? FileLink::Need::wanted : FileLink::Need::required;
}

bool loads_asset(const std::string& line_of_code) {
  static const Names calls{"FObjectFinder<", "FClassFinder<", "LoadObject<", "LoadClass<"};
  return std::any_of(calls.begin(), calls.end(),
                     [&](const std::string& call) { return line_of_code.find(call) != std::string::npos; });
}

void read_setting(std::string_view line, int number, FileLinks& file) {
  static const Names keys_of_maps{"GameDefaultMap", "ServerDefaultMap", "TransitionMap", "EditorStartupMap",
                                  "MapsToCook"};
  const size_t equals = line.find('=');
  const std::string_view key = trimmed(line.substr(0, equals));
  if (equals == std::string_view::npos || key.ends_with("Redirects") || key == "DirectoriesToNeverCook") return;
  for (size_t at = line.find('/', equals); at != std::string_view::npos;) {
    const size_t end = line.find_first_of("\"',)", at);
    const std::string_view path = trimmed(line.substr(at, end - at));
    const bool starts_value = std::string_view("=\"'( ,").find(line[at - 1]) != std::string_view::npos;
    if (starts_value && may_be_package(path)) {
      if (path.find('.') != std::string_view::npos || contains(keys_of_maps, key)) {
        file.links.push_back(
            {need_of_setting(key), package_in(path), "", number, contains(keys_of_maps, key) ? "a map" : ""});
      } else {
        file.path_starts.emplace_back(path);
      }
    }
    at = line.find('/', end);
  }
}

}  // namespace

FileLinks read_unreal_settings(std::string_view bytes) {
  const std::string text = to_utf8(bytes);
  refuse_merge_conflict(text);
  FileLinks file;
  int number = 0;
  for (const std::string& whole_line : split(text, '\n')) {
    std::string_view line = trimmed(whole_line);
    ++number;
    if (line.starts_with('+') || line.starts_with('.')) line.remove_prefix(1);
    // A minus takes an entry away.
    if (!line.empty() && std::string_view(";#[-!").find(line.front()) == std::string_view::npos)
      read_setting(line, number, file);
  }
  drop_repeated_links(file.links);
  return file;
}

FileLinks read_unreal_source(std::string_view bytes) {
  FileLinks file;
  if (bytes.find("\"/") == std::string_view::npos && bytes.find("'/") == std::string_view::npos) return file;
  const Names lines = split(bytes, '\n');
  for (const StringLiteral& literal : find_string_literals(bytes, CommentStyle::slashes).literals) {
    const std::string name = package_in(literal.text);
    if (!may_be_package(name) || name.find('/', 1) == std::string::npos) continue;
    const size_t blank = name.find_first_of("%{");
    const bool is_loaded = loads_asset(lines.at(literal.line - 1));
    // With no object's name after it, any other may be a folder, or a package that the code is to make.
    const bool is_asset = is_loaded || literal.text.find(name + ".") != std::string::npos;
    if (is_asset && !literal.is_part && blank == std::string::npos) {
      file.links.push_back({is_loaded ? FileLink::Need::required : FileLink::Need::wanted, name, "", literal.line});
    } else {
      file.path_starts.push_back(name.substr(0, blank));
    }
  }
  drop_repeated_links(file.links);
  return file;
}

}  // namespace bakewell
