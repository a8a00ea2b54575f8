#include "formats/unreal/core_redirects.h"

#include <algorithm>
#include <map>

#include "core/encoding.h"
#include "core/geometry.h"
#include "core/paths.h"
#include "core/text.h"
#include "formats/unreal/package.h"

namespace bakewell {
namespace {

/// Of `(OldName="A", MatchSubstring=true)`, by their keys in lower case.
std::map<std::string, std::string> redirect_fields(std::string_view value) {
  std::string bare(value);
  std::erase_if(bare, [](char letter) { return letter == '(' || letter == ')' || letter == '"'; });
  std::map<std::string, std::string> fields;
  for (const std::string& field : split(bare, ',')) {
    const Names sides = split(field, '=');
    if (sides.size() == 2) fields[lower_case(trimmed(sides[0]))] = trimmed(sides[1]);
  }
  return fields;
}

}  // namespace

void CoreRedirects::read(std::string_view ini_bytes) {
  const Names keys{"packageredirects", "classredirects", "objectredirects", "structredirects", "enumredirects"};
  bool is_in_section = false;
  for (const std::string& whole_line : split(to_utf8(ini_bytes), '\n')) {
    std::string_view line = trimmed(whole_line);
    if (line.starts_with('[')) is_in_section = lower_case(line) == "[coreredirects]";
    if (line.starts_with('+') || line.starts_with('.')) line.remove_prefix(1);
    const size_t equals = line.find('=');
    if (!is_in_section || equals == std::string_view::npos ||
        !contains(keys, lower_case(trimmed(line.substr(0, equals)))))
      continue;
    auto fields = redirect_fields(line.substr(equals + 1));
    const bool matches_part =
        lower_case(fields["matchsubstring"]) == "true" || lower_case(fields["matchwildcard"]) == "true";
    const std::string old_name = lower_case(replace_all(fields["oldname"], "...", ""));
    // A bare name could be any asset's. Only a Blueprint's class, a struct or an enum is likely to have been one.
    const bool is_bare_class =
        lower_case(line).starts_with("class") && !old_name.starts_with('/') && !old_name.ends_with("_c");
    if (!old_name.empty() && !fields["newname"].empty() && !is_bare_class)
      redirects_.push_back({old_name, replace_all(fields["newname"], "...", ""), matches_part});
  }
}

std::optional<std::string> CoreRedirects::target_of(const std::string& package) const {
  if (redirects_.empty()) return std::nullopt;
  const std::string name = lower_case(package);
  const std::string asset = file_name_of(name);
  for (const auto& [old_name, new_name, matches_part] : redirects_) {
    const size_t at = matches_part ? name.find(old_name) : std::string::npos;
    if (at != std::string::npos) return std::string(package).replace(at, old_name.size(), new_name);
    const bool names_it = package_in(old_name) == name || old_name == asset || old_name == asset + "_c";
    if (names_it && new_name.starts_with('/')) return package_in(new_name);
  }
  return std::nullopt;
}

}  // namespace bakewell
