#include "driver/withholding.h"

#include "assets/asset_kind.h"
#include "assets/content_files.h"
#include "core/paths.h"
#include "os/file_access_log.h"
#include "os/files.h"
#include "os/real_files.h"

namespace bakewell {

namespace {

class IgnoredFolders {
 public:
  explicit IgnoredFolders(const Project& project) : project_(project) {}

  /// By its path, or by where a link in that leads.
  bool hold(const std::string& path) {
    if (is_within(path, project_.output)) return false;
    const bool is_link = entry_at(join_path(project_.root, path)) == EntryKind::link;
    return include(folder_of(path)) || (is_link && include(folder_of(real_place_of(path))));
  }

 private:
  /// In the mirror of git's index, it may lead to the checkout.
  std::string real_place_of(const std::string& path) const {
    const std::string real = real_path(join_path(project_.root, path));
    return relative_path(real, is_within(real, real_root_) ? real_root_ : real_path(project_.checkout));
  }

  bool include(const std::string& folder) {
    const auto [known, is_new] = known_.try_emplace(folder);
    if (is_new)
      known->second = is_ignored_folder(project_, folder) || is_ignored_folder(project_, real_place_of(folder));
    return known->second;
  }

  const Project& project_;
  std::string real_root_ = real_path(project_.root);
  std::map<std::string, bool> known_;
};

}  // namespace

void judge_ignored_sources(Build& build) {
  const Project& project = build.project;
  if (project.ignore.patterns().empty()) return;
  IgnoredFolders ignored(project);
  // Some sources were only looked for.
  const auto lies_in_ignored_folder = [&](const std::string& path) {
    return ignored.hold(path) && stamp_of(join_path(project.root, path));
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

void judge_lost_namesakes(Build& build) {
  const AssetIds published = [&] {
    // This build may be about to change those folders.
    const FileAccessLog::Pause pause;
    return receipted_assets(join_path(build.project.root, build.project.output));
  }();
  for (const AssetId& id : published) {
    const std::string ending = extension_of(id.text());
    const Asset* heir = ending.empty() || build.find(id) != nullptr
                            ? nullptr
                            : build.find(AssetId::from_text(without_extension(id.text())));
    if (heir == nullptr || heir->sources.empty() || extension_of(heir->sources.front()) != ending) continue;
    // One that is declared by name has the id that was chosen for it.
    if (contains(build.project.renamed_assets, std::pair(id, heir->subject.asset))) continue;
    build.verdict.judge(heir->subject, LostNamesake{id});
    FileAccessLog::distrust();
  }
}

void judge_namesakes(Build& build) {
  const std::string output = join_path(build.project.root, build.project.output);
  for (auto [where, paths, ids] : build.project.namesakes) {
    const auto published =
        std::find_if(ids.begin(), ids.end(), [&](const AssetId& id) { return read_receipt(output, id).has_value(); });
    const Subject subject{published != ids.end() ? *published : ids.front(), where};
    if (build.find(subject.asset) != nullptr) continue;
    // The fix names the first, which is to be the one that was published.
    if (published != ids.end()) {
      const std::vector<Read> reads = read_receipt(output, *published).value_or(Receipt{}).reads;
      std::stable_partition(paths.begin(), paths.end(), [&](const std::string& path) {
        return std::any_of(reads.begin(), reads.end(), [&](const Read& read) { return read.id == file_read(path); });
      });
    }
    build.verdict.judge(subject, Namesakes{paths, published != ids.end()});
    const Findings findings = build.verdict.findings_of(subject.asset);
    if (std::any_of(findings.begin(), findings.end(), [](const Finding& finding) { return finding.stops_build; }))
      build.verdict.hold(subject.asset);
  }
}

void withhold_unneeded(Build& build) {
  std::set<AssetId> needed;
  std::set<AssetId> needed_by_held;
  for (const auto& [id, asset] : build.assets()) {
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
