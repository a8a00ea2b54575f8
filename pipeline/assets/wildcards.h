#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>
#include "manifest/project.h"

namespace bakewell {

struct WildcardMatch {
  std::string name;  ///< The entry's, then the file's path below the pattern's fixed part, less its extension
  ///< unless only that tells it from another.
  std::string file;
};

/// Nothing for a pattern that matches no file at all, or that has no wildcard. The project notes what is excluded.
std::optional<std::vector<WildcardMatch>> match_wildcards(Project& project, const std::string& entry_name,
                                                          const std::string& pattern, const Names& excluded);

/// Turns each entry whose `source` has wildcards into one for each file that its `exclude` does not match.
/// A file that is declared by name, or is among `taken` with its entry's name, is left to that entry. But where version
/// 1 had wildcards, one that it could read declares the file as well, as it did then, unless the two names are the
/// same.
template <class Spec>
void expand_source_wildcards(Project& project, IdKind kind, std::map<std::string, std::string> taken = {},
                             bool is_of_version_1 = false) {
  auto& declared = project.edit_declared<Spec>();
  std::set<std::string> names;
  for (const Declared<Spec>& entry : declared) {
    if (has_wildcard(entry.spec.source)) continue;
    taken.emplace(entry.spec.source, entry.name);
    names.insert(entry.name);
  }
  std::vector<Declared<Spec>> expanded;
  for (Declared<Spec>& entry : declared) {
    const Names excluded = std::exchange(entry.spec.exclude, {});
    const auto matches = match_wildcards(project, entry.name, entry.spec.source, excluded);
    // A pattern that matches nothing stays, to be reported as a missing source.
    if (!matches) {
      expanded.push_back(std::move(entry));
      continue;
    }
    const bool yields = !is_of_version_1 || !excluded.empty() || entry.spec.source.ends_with('}');
    for (const WildcardMatch& match : *matches) {
      if (taken.contains(match.file) && (yields || names.contains(match.name))) {
        project.renamed_assets.emplace_back(kind(match.name), kind(taken.at(match.file)));
        continue;
      }
      expanded.push_back({{kind(match.name), entry.subject.where}, match.name, entry.spec});
      expanded.back().spec.source = match.file;
    }
  }
  declared = std::move(expanded);
}

}  // namespace bakewell
