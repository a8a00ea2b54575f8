#include "driver/withholding.h"

#include "assets/asset_kind.h"
#include "core/paths.h"
#include "driver/output_status.h"
#include "os/files.h"
#include "os/looks.h"
#include "os/real_files.h"
#include "sources/content_files.h"

namespace bakewell {

namespace {

/// In the mirror of git's index, it may lead to the checkout.
std::string real_place_of(const ProjectSettings& project, const std::string& path) {
  const std::string real = real_path(join_path(project.root, path));
  const std::string real_root = real_path(project.root);
  return relative_path(real, is_within(real, real_root) ? real_root : real_path(project.checkout));
}

bool is_or_leads_to_ignored(Build& build, const std::string& folder) {
  return is_ignored_folder(build.settings, folder) ||
         is_ignored_folder(build.settings, real_place_of(build.settings, folder));
}

const KeptUnit ignored_folder_unit("ignored folder", is_or_leads_to_ignored, KeptUnitRank::first);

/// By its path, or by where a link in that leads.
bool lies_in_ignored_folder(Build& build, const std::string& path) {
  const ProjectSettings& project = build.settings;
  if (is_within(path, project.output)) return false;
  if (build.get(ignored_folder_unit, folder_of(path))) return true;
  const bool is_link = [&] {
    // A file that is replaced by a link has another stamp, so this need not double the files that every run looks at.
    const ObservingLooks unobserved(nullptr);
    return entry_at(join_path(project.root, path)) == EntryKind::link;
  }();
  return is_link && build.get(ignored_folder_unit, folder_of(real_place_of(project, path)));
}

}  // namespace

void validate_ignored_sources(Build& build, const Asset& asset) {
  if (build.settings.ignore.patterns().empty()) return;
  // A network has no outputs itself, but its roads do.
  const IdTraits& traits = *traits_of(asset.subject.asset);
  const bool is_declared = asset.subject.where.line > 0;
  if (!is_declared || !traits.publishes_sources || !(asset.has_outputs || traits.needs_world)) return;
  for (const std::string& path : asset.sources) {
    // Some sources were only looked for.
    if (lies_in_ignored_folder(build, path) && is_file(join_path(build.settings.root, path)))
      return build.diagnostics.validate(asset.subject, IgnoredSource{path});
  }
}

void validate_lost_namesakes(Build& build) {
  const AssetIds published = receipted_ids_with_endings(build);
  if (published.empty()) return;
  const AssetList& assets = build.assets();
  for (const AssetId& id : published) {
    const std::string ending = extension_of(id.text());
    const auto heir =
        assets.contains(id) ? assets.end() : assets.find(AssetId::from_text(without_extension(id.text())));
    if (heir == assets.end() || heir->second.sources.empty() || extension_of(heir->second.sources.front()) != ending)
      continue;
    // One that is declared by name has the id that was chosen for it.
    if (contains(build.project().renamed_assets, std::pair(id, heir->first))) continue;
    build.diagnostics.validate(heir->second.subject, LostNamesake{id});
  }
}

void validate_namesakes(Build& build) {
  const std::string output = join_path(build.settings.root, build.settings.output);
  for (auto [where, paths, ids] : build.project().namesakes) {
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
    for (const Finding& finding :
         Rule::check_all(build.settings.rules, subject, Namesakes{paths, published != ids.end()})) {
      if (build.diagnostics.add(finding, where.file) && finding.stops_build) build.diagnostics.hold(subject.asset);
    }
  }
}

void validate_misnamed_files(Build& build) {
  for (const MisnamedFile& file : build.project().misnamed_files) {
    const MisnamedSource facts{file.fault, file.twin};
    for (const Finding& finding : Rule::check_all(build.settings.rules, {file.id, {file.path}}, facts)) {
      if (!build.diagnostics.add(finding, file.path) || file.twin.empty()) continue;
      // It may have been published before its twin came.
      for (const AssetId& id : {file.id, file.bare_id}) {
        if (build.find(id) == nullptr) build.diagnostics.hold(id);
      }
    }
  }
}

std::function<bool(const AssetId&)> withdrawable_assets(const Session& session) {
  const Build& build = session.build;
  std::set<AssetId> needed_elsewhere;
  if (!build.is_whole) {
    for (const auto& [id, asset] : build.assets()) {
      if (!session.covers(id)) needed_elsewhere.insert(asset.needs.begin(), asset.needs.end());
    }
  }
  // What is held was published from other sources, whose needs this run does not know.
  const auto may_find_others = [](const AssetId& id) {
    return traits_of(id) == nullptr || !traits_of(id)->needs_world;
  };
  const AssetIds held = build.diagnostics.held();
  const bool knows_all_needs = build.has_all_declared && std::none_of(held.begin(), held.end(), may_find_others);
  return [&session, knows_all_needs, needed_elsewhere = std::move(needed_elsewhere)](const AssetId& id) {
    if (!session.has_validated(id) || session.build.is_held(id)) return false;
    const IdTraits* traits = traits_of(id);
    return traits == nullptr || !traits->is_found_by_others || (knows_all_needs && !needed_elsewhere.contains(id));
  };
}

}  // namespace bakewell
