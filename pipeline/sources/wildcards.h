#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>
#include "core/encoding.h"
#include "core/limits.h"
#include "core/paths.h"
#include "manifest/project.h"

namespace bakewell {

struct WildcardMatch {
  std::string name;  ///< The entry's, then the file's path below the pattern's fixed part, less its extension
  ///< unless only that tells it from another.
  std::string file;
  std::string bare_name;  ///< Without that extension.
};

/// The names that an entry's pattern gives to those files.
std::vector<WildcardMatch> name_files(const std::string& entry_name, const std::string& pattern, const Names& files);

/// Nothing for a pattern that matches no file at all, or that has no wildcard. The project notes what is excluded.
std::optional<std::vector<WildcardMatch>> match_wildcards(Project& project, const std::string& entry_name,
                                                          const std::string& pattern, const Names& excluded);

/// Takes out of `matches` those whose names no output could have, and notes them in the project.
void set_misnamed_aside(Project& project, IdKind kind, std::vector<WildcardMatch>& matches);

/// Turns each entry whose `source` has wildcards into one for each file that its `exclude` does not match.
/// A file that is declared by name, or is among `taken` with its entry's name, is left to that entry.
template <class Spec>
void expand_source_wildcards(Project& project, IdKind kind, std::map<std::string, std::string> taken = {}) {
  auto& declared = project.edit_declared<Spec>();

  for (const Declared<Spec>& entry : declared) {
    if (!has_wildcard(entry.spec.source)) taken.emplace(entry.spec.source, entry.name);
  }
  std::vector<Declared<Spec>> expanded;
  for (Declared<Spec>& entry : declared) {
    const auto [excluded, is_optional] = std::exchange(entry.spec.wildcard, {});
    auto matches = match_wildcards(project, entry.name, entry.spec.source, excluded);
    // A pattern that matches nothing stays, to be reported as a missing source, unless it is optional.
    if (!matches) {
      if (!is_optional || !has_wildcard(entry.spec.source)) expanded.push_back(std::move(entry));
      continue;
    }
    const auto is_taken = [&](const WildcardMatch& match) { return taken.contains(match.file); };
    for (const WildcardMatch& match : *matches) {
      if (is_taken(match)) project.renamed_assets.emplace_back(kind(match.name), kind(taken.at(match.file)));
    }
    std::erase_if(*matches, is_taken);
    // A fault in the entry's own name is the manifest's mistake.
    if (!name_fault(entry.name, most_name_bytes)) set_misnamed_aside(project, kind, *matches);
    std::map<std::string, NamesakeFiles> namesakes;
    for (const WildcardMatch& match : *matches) {
      expanded.push_back({{kind(match.name), entry.subject.where}, match.name, entry.spec});
      expanded.back().spec.source = match.file;
      if (match.name == match.bare_name) continue;
      NamesakeFiles& group = namesakes[folded_case(match.bare_name)];
      group.where = entry.subject.where;
      group.bare_ids.push_back(kind(match.bare_name));
      group.paths.push_back(match.file);
    }
    for (const auto& [name, group] : namesakes) {
      if (group.paths.size() > 1) project.namesakes.push_back(group);
    }
  }
  declared = std::move(expanded);
}

}  // namespace bakewell
