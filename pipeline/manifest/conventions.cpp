#include "manifest/conventions.h"

#include <algorithm>

namespace bakewell {

bool is_among(const Names& patterns, const AssetId& asset) {
  return std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
    return name_matches(pattern, asset.text()) || glob_matches(pattern, asset.text());
  });
}

std::optional<Convention> convention_for(const std::vector<ConventionEntry>& entries, const AssetId& asset,
                                         const std::string& key) {
  std::optional<Convention> in_force;
  for (const ConventionEntry& entry : entries) {
    const auto set = entry.keys.find(key);
    if ((set == entry.keys.end() && !entry.keys.empty()) || !is_among(entry.patterns, asset)) continue;
    const Convention earlier = in_force.value_or(Convention{});
    if (set != entry.keys.end()) in_force = set->second;
    if (!in_force) continue;
    in_force->severity = entry.severity.value_or(earlier.severity);
    in_force->reason = entry.reason.value_or(earlier.reason);
  }
  return in_force;
}

}  // namespace bakewell
