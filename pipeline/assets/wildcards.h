#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>
#include "manifest/project.h"

namespace bakewell {

struct WildcardMatch {
  std::string name;  ///< The entry's, then the file's path below the pattern's fixed part, less its extension.
  std::string file;
};

/// Nothing for a pattern that matches no file at all, or that has no wildcard.
std::optional<std::vector<WildcardMatch>> match_wildcards(const Project& project, const std::string& entry_name,
                                                          const std::string& pattern, const Names& excluded);

/// Turns each entry whose `source` has wildcards into one for each file that its `exclude` does not match.
template <class Spec>
void expand_source_wildcards(Project& project, IdKind kind) {
  auto& declared = project.edit_declared<Spec>();
  std::vector<Declared<Spec>> expanded;
  for (Declared<Spec>& entry : declared) {
    const Names excluded = std::exchange(entry.spec.exclude, {});
    const auto matches = match_wildcards(project, entry.name, entry.spec.source, excluded);
    // A pattern that matches nothing stays, to be reported as a missing source.
    if (!matches) {
      expanded.push_back(std::move(entry));
      continue;
    }
    for (const WildcardMatch& match : *matches) {
      expanded.push_back({{kind(match.name), entry.subject.where}, match.name, entry.spec});
      expanded.back().spec.source = match.file;
    }
  }
  declared = std::move(expanded);
}

}  // namespace bakewell
