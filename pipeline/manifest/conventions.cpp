#include "manifest/conventions.h"

#include <algorithm>

namespace bakewell {

bool is_among(const Names& patterns, const AssetId& asset) {
  return std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
    return name_matches(pattern, asset.text()) || glob_matches(pattern, asset.text());
  });
}

bool ConventionEntry::names_class(const std::string& pattern, const std::string& class_name) {
  return name_matches(lower_case(pattern.substr(pattern.rfind('.') + 1)), lower_case(class_name));
}

bool ConventionEntry::covers(const AssetId& asset, const std::string& class_name) const {
  const auto names_it = [&](const std::string& pattern) { return names_class(pattern, class_name); };
  return (classes.empty() || (!class_name.empty() && std::any_of(classes.begin(), classes.end(), names_it))) &&
         is_among(patterns, asset);
}

std::optional<Convention> convention_for(const std::vector<ConventionEntry>& entries, const AssetId& asset,
                                         const std::string& key, const std::string& class_name) {
  std::optional<Convention> in_force;
  for (const ConventionEntry& entry : entries) {
    const auto set = entry.keys.find(key);
    if ((set == entry.keys.end() && !entry.keys.empty()) || !entry.covers(asset, class_name)) continue;
    const Convention earlier = in_force.value_or(Convention{});
    if (set != entry.keys.end()) in_force = set->second;
    if (!in_force) continue;
    in_force->severity = entry.severity.value_or(earlier.severity);
    in_force->reason = entry.reason.value_or(earlier.reason);
  }
  return in_force;
}

}  // namespace bakewell
