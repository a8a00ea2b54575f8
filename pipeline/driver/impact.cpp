#include "driver/impact.h"

#include <algorithm>

#include "assets/build.h"
#include "driver/studio_checks.h"
#include "formats/model_files.h"
#include "formats/road_locks.h"
#include "sources/files_in_use.h"

namespace bakewell {
namespace {

class ChangedFiles {
 public:
  ChangedFiles(const ProjectSettings& project, const Names& files, const SeenByChecks& seen)
      : paths_(files.begin(), files.end()) {
    for (const std::string& file : files) {
      // A file of rules that is gone is no longer among them.
      const auto lies_beside = [&](const std::string& other) { return folder_of(other) == folder_of(file); };
      const bool is_with_rules = folder_of(file) == "rules" ||
                                 std::any_of(project.rules_files.begin(), project.rules_files.end(), lies_beside);
      const bool may_have_held_rules =
          is_with_rules && name_matches(".y*ml", extension_of(file)) && !stamp_of(join_path(project.root, file));
      touch_everything_ = touch_everything_ || file == project_file || file == baseline_file || file == locks_file ||
                          contains(project.rules_files, file) || may_have_held_rules;
      lower_paths_.insert(lower_case(file));
      if (is_model_file(file)) lower_model_stems_.insert(lower_case(without_extension(file)));
      if (!stamp_of(join_path(project.root, file))) lower_names_gone_.insert(lower_case(file_name_of(file)));
    }
    for (const auto& [id, check] : project.rules.checks) {
      const Names inputs = input_patterns(project, check);
      const auto has_seen = [&, paths = seen.find(id)](const std::string& file) {
        if (paths == seen.end()) return false;
        // One that is gone is missed from its folder.
        return paths->second.contains(file) ||
               (paths->second.contains((folder_of(file).empty() ? "." : folder_of(file)) + "/.") &&
                !stamp_of(join_path(project.root, file)));
      };
      if (std::any_of(files.begin(), files.end(), has_seen) ||
          std::any_of(inputs.begin(), inputs.end(), [&](const std::string& pattern) { return match(pattern); }))
        append(judged_anew_, check.patterns);
    }
  }

  bool touch(const Inputs& asset) const {
    return touch_everything_ || is_among(judged_anew_, asset.subject.asset) ||
           paths_.contains(asset.subject.where.file) ||
           std::any_of(asset.sources.begin(), asset.sources.end(),
                       [&](const std::string& source) { return include(source); }) ||
           std::any_of(asset.source_patterns.begin(), asset.source_patterns.end(),
                       [&](const std::string& pattern) { return match(pattern); });
  }

 private:
  bool include(const std::string& source) const {
    // Whatever its case, as a source that is spelt in another has a finding.
    const std::string lower = lower_case(source);
    if (lower_paths_.contains(lower)) return true;
    // Under a wildcard, a model that gains or loses a namesake changes its id.
    const std::string stem = lower.substr(0, lower.rfind('.'));
    if (lower_model_stems_.contains(stem) && is_model_file(source)) return true;
    // A texture that is gone was found by its name alone, which is all that its mesh still knows of it.
    return !lower_names_gone_.empty() && lower_names_gone_.contains(file_name_of(lower));
  }

  bool match(const std::string& pattern) const {
    return std::any_of(paths_.begin(), paths_.end(), [&](const std::string& file) {
      return pattern == "." || is_within(file, pattern) || glob_matches(pattern, file);
    });
  }

  std::set<std::string> paths_;
  std::set<std::string> lower_paths_;
  std::set<std::string> lower_model_stems_;
  std::set<std::string> lower_names_gone_;
  Names judged_anew_;  ///< The patterns of the assets whose checks have changed.
  bool touch_everything_ = false;
};

void add_dependents(const std::vector<const Inputs*>& assets, std::set<AssetId>& affected) {
  std::multimap<AssetId, const Inputs*> dependents;
  for (const Inputs* asset : assets) {
    for (const AssetId& input : asset->needs) dependents.emplace(input, asset);
    for (const AssetId& input : asset->uses) dependents.emplace(input, asset);
  }
  for (AssetIds open(affected.begin(), affected.end()); !open.empty();) {
    const auto [first, end] = dependents.equal_range(open.back());
    open.pop_back();
    for (auto entry = first; entry != end; ++entry) {
      const AssetId& id = entry->second->subject.asset;
      if (affected.insert(id).second) open.push_back(id);
    }
  }
}

/// A road is carved into every tile that it comes near, and that is as far as it spreads.
void add_carved_ground(const std::vector<const Inputs*>& assets, std::set<AssetId>& affected) {
  std::vector<Box> carved;
  for (const Inputs* asset : assets) {
    if (!asset->carved_area.empty() && affected.contains(asset->subject.asset)) carved.push_back(asset->carved_area);
  }
  for (const Inputs* asset : assets) {
    const auto is_on_it = [&](const Box& area) { return area.overlaps(asset->ground_area); };
    if (!asset->ground_area.empty() && std::any_of(carved.begin(), carved.end(), is_on_it))
      affected.insert(asset->subject.asset);
  }
}

/// Where they could not be traced, any file that is no asset's own may be a module that they import.
void suspect_checks_of_reading(const Build& build, const Names& files, SeenByChecks& seen) {
  const std::set<std::string> others = files_of_no_asset(build, files);
  for (const auto& [id, check] : build.settings.rules.checks) {
    if (check.is_traced) seen[id].insert(others.begin(), others.end());
  }
}

std::set<AssetId> affected_among(const std::vector<const Inputs*>& assets, const ChangedFiles& changed) {
  std::set<AssetId> affected;
  for (const Inputs* asset : assets) {
    if (changed.touch(*asset)) affected.insert(asset->subject.asset);
  }
  add_dependents(assets, affected);
  add_carved_ground(assets, affected);
  return affected;
}

}  // namespace

std::set<std::string> files_of_no_asset(const Build& build, const Names& files) {
  if (files.empty()) return {};
  std::set<std::string> others(files.begin(), files.end());
  for (const std::string& manifest : build.project().manifest_files) others.erase(manifest);
  if (others.empty()) return {};
  for (const auto& entry : build.assets()) {
    for (const std::string& source : entry.second.sources) others.erase(source);
  }
  return others;
}

std::set<AssetId> affected_by(const ProjectSettings& project, const std::vector<const Inputs*>& assets,
                              const Names& files) {
  return files.empty() ? std::set<AssetId>{} : affected_among(assets, ChangedFiles(project, files, {}));
}

std::set<AssetId> affected_by(const Build& build, const Names& files) {
  std::vector<const Inputs*> assets;
  assets.reserve(build.assets().size());
  for (const auto& entry : build.assets()) assets.push_back(&entry.second);
  if (files.empty()) return {};
  SeenByChecks seen = files_seen_by_checks(build.graph);
  if (build.has_untraced_program) suspect_checks_of_reading(build, files, seen);
  return affected_among(assets, ChangedFiles(build.settings, files, seen));
}

}  // namespace bakewell
