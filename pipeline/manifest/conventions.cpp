#include "manifest/conventions.h"
#include "core/groups.h"
#include "core/paths.h"
#include "formats/model_files.h"
#include "formats/picture_facts.h"

#include <algorithm>

namespace bakewell {

namespace {

Names spellings_of(const AssetId& asset) {
  const std::string& id = asset.text();
  const bool has_ending = !extension_of(id).empty() && (is_model_file(id) || is_image_file(id));
  return has_ending ? Names{id, without_extension(id)} : Names{id};
}

}  // namespace

bool is_among(const Names& patterns, const AssetId& asset) {
  for (const std::string& id : patterns.empty() ? Names{} : spellings_of(asset)) {
    const auto names_it = [&](const std::string& pattern) {
      return name_matches(pattern, id) || glob_matches(pattern, id);
    };
    if (std::any_of(patterns.begin(), patterns.end(), names_it)) return true;
  }
  return false;
}

bool ConventionEntry::names_class(const std::string& pattern, const std::string& class_name) {
  return name_matches(lower_case(pattern.substr(pattern.rfind('.') + 1)), lower_case(class_name));
}

bool ConventionEntry::covers(const AssetId& asset, const std::string& class_name) const {
  const auto names_it = [&](const std::string& pattern) { return names_class(pattern, class_name); };
  return (classes.empty() || (!class_name.empty() && std::any_of(classes.begin(), classes.end(), names_it))) &&
         is_among(patterns, asset);
}

void Conventions::add(ConventionEntry entry) {
  for (const std::string& pattern : entry.patterns) index_.add(pattern, entries_.size());
  entries_.push_back(std::move(entry));
}

std::vector<const ConventionEntry*> Conventions::candidates_for(const AssetId& asset) const {
  if (entries_.empty()) return {};
  std::vector<size_t> numbers;
  for (const std::string& id : spellings_of(asset)) append(numbers, index_.candidates_for(id));
  sort_unique(numbers);
  std::vector<const ConventionEntry*> candidates;
  candidates.reserve(numbers.size());
  for (const size_t number : numbers) candidates.push_back(&entries_[number]);
  return candidates;
}

std::optional<Convention> Conventions::in_force(const AssetId& asset, const std::string& key,
                                                const std::string& class_name) const {
  std::optional<Convention> in_force;
  for (const ConventionEntry* candidate : candidates_for(asset)) {
    const ConventionEntry& entry = *candidate;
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
