#include "driver/withholding.h"

#include "assets/asset_kind.h"
#include "assets/content_files.h"
#include "core/paths.h"
#include "os/files.h"

namespace bakewell {

void judge_ignored_sources(Build& build) {
  const Project& project = build.project;
  if (project.ignore.empty()) return;
  std::map<std::string, bool> ignored_folders;
  const auto lies_in_ignored_folder = [&](const std::string& path) {
    const auto [known, is_new] = ignored_folders.try_emplace(folder_of(path));
    if (is_new)
      known->second = !known->first.empty() && !is_within(path, project.output) && is_ignored(project, known->first);
    // Some sources were only looked for.
    return known->second && stamp_of(join_path(project.root, path));
  };
  for (const auto& [id, asset] : build.assets()) {
    // A network has no outputs itself, but its roads do.
    const IdTraits& traits = *traits_of(id);
    const bool is_declared = asset.subject.where.line > 0;
    if (!is_declared || !traits.publishes_sources || !(asset.has_outputs || traits.needs_world)) continue;
    const auto source = std::find_if(asset.sources.begin(), asset.sources.end(), lies_in_ignored_folder);
    if (source != asset.sources.end()) build.verdict.judge(asset.subject, IgnoredSource{*source});
  }
}

void judge_namesakes(Build& build) {
  const std::string output = join_path(build.project.root, build.project.output);
  for (const auto& [subject, paths] : build.project.namesakes) {
    if (build.find(subject.asset) != nullptr) continue;
    build.verdict.judge(subject, Namesakes{paths, read_receipt(output, subject.asset).has_value()});
    const Findings findings = build.verdict.findings_of(subject.asset);
    if (std::any_of(findings.begin(), findings.end(), [](const Finding& finding) { return finding.stops_build; }))
      build.verdict.hold(subject.asset);
  }
}

void withhold_unneeded(Session& session) {
  Build& build = session.build;
  std::set<AssetId> needed;
  std::set<AssetId> needed_by_held;
  for (const auto& [id, asset] : build.assets()) {
    for (const AssetId& other : asset.needs) {
      if (const Asset* served = build.find(other); served != nullptr && served->serves_others)
        session.first_users.try_emplace(other, id);
    }
    if (asset.needs.empty() || !build.is_publishable(id)) continue;
    (build.is_held(id) ? needed_by_held : needed).insert(asset.needs.begin(), asset.needs.end());
  }
  for (const auto& [id, asset] : build.assets()) {
    if (!asset.serves_others || needed.contains(id)) continue;
    needed_by_held.contains(id) ? build.verdict.hold(id) : build.verdict.reject(id);
  }
}

std::function<bool(const AssetId&)> withdrawable_assets(const Session& session) {
  const Build& build = session.build;
  std::set<AssetId> needed_elsewhere;
  for (const auto& [id, asset] : build.assets()) {
    if (!session.covers(id)) needed_elsewhere.insert(asset.needs.begin(), asset.needs.end());
  }
  // What is held was published from other sources, whose needs this run does not know.
  const auto may_find_others = [](const AssetId& id) {
    return traits_of(id) == nullptr || !traits_of(id)->needs_world;
  };
  const bool knows_all_needs =
      build.has_all_declared && std::none_of(build.verdict.held().begin(), build.verdict.held().end(), may_find_others);
  return [&session, knows_all_needs, needed_elsewhere = std::move(needed_elsewhere)](const AssetId& id) {
    if (!session.covers(id) || session.build.is_held(id)) return false;
    const IdTraits* traits = traits_of(id);
    return traits == nullptr || !traits->is_found_by_others || (knows_all_needs && !needed_elsewhere.contains(id));
  };
}

}  // namespace bakewell
