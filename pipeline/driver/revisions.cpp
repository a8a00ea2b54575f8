#include "driver/revisions.h"

#include <algorithm>
#include <tuple>

#include "assets/asset_kind.h"
#include "core/groups.h"
#include "core/json.h"
#include "diagnostics/rule.h"
#include "driver/asset_facts.h"
#include "driver/impact.h"
#include "os/files.h"

namespace bakewell {
namespace {

/// The facts that are plain numbers, and the lengths of the lists that a reviewer would count.
Figures figures_of(const Build& build, const Asset& asset) {
  Json facts = Json::object();
  if (has_facts(asset)) kind_of(asset.subject.asset)->describe(build, asset, facts);
  Figures figures;
  for (const auto& [key, value] : facts.items()) {
    if (value.is_number()) figures[key] = value.get<double>();
    if (value.is_array() && contains(Names{"bones", "levels", "materials", "references", "textures"}, key))
      figures[key] = static_cast<double>(value.size());
  }
  return figures;
}

/// Empty if it has none. An asset with no line in a manifest is declared by its own file.
std::string own_file_of(const Asset& asset) {
  const Location& where = asset.subject.where;
  if (where.line == 0 && where.file != project_file) return where.file;
  return asset.sources.empty() ? "" : asset.sources.front();
}

/// An engine's model or image is a package too, which has nothing to add to its mesh or texture.
void drop_bare_twins(std::map<AssetId, Revision::Entry>& assets) {
  std::set<std::string> described;
  for (const auto& [id, entry] : assets) {
    if (entry.figures.size() > 1) described.insert(entry.file);
  }
  std::erase_if(assets, [&](const auto& item) {
    return item.second.figures.size() == 1 && described.contains(item.second.file);
  });
}

/// What stays the same while a finding does, wherever its asset is.
auto identity_of(const Finding& finding, const AssetId& asset) {
  return std::tuple(finding.rule, asset, finding.names);
}

bool is_worse(const Finding& now, const Finding& before) {
  return now.severity > before.severity || std::any_of(now.figures.begin(), now.figures.end(), [&](const auto& figure) {
           return before.figures.contains(figure.first) && figure.second > before.figures.at(figure.first);
         });
}

Findings new_findings(const Revision& before, const Revision& after, const std::vector<AssetChange>& changes) {
  std::map<AssetId, AssetId> former_ids;
  for (const AssetChange& change : changes)
    former_ids[change.asset] = change.kind == AssetChange::Kind::moved ? change.former_id : change.asset;
  std::multimap<decltype(identity_of({}, {})), const Finding*> known;
  for (const Finding& finding : before.findings) known.emplace(identity_of(finding, finding.subject.asset), &finding);
  Findings findings = after.findings;
  std::erase_if(findings, [&](const Finding& finding) {
    const auto changed = former_ids.find(finding.subject.asset);
    // A studio's checks are not run on the earlier revision.
    if (!all_rules().contains(finding.rule)) return changed == former_ids.end();
    auto [same, end] =
        known.equal_range(identity_of(finding, changed == former_ids.end() ? finding.subject.asset : changed->second));
    same = std::find_if(same, end, [&](const auto& item) { return !is_worse(finding, *item.second); });
    if (same == end) return false;
    known.erase(same);
    return true;
  });
  return findings;
}

}  // namespace

Revision revision_of(const Session& session, const Names& changed_files) {
  Build& build = session.build;
  const std::set<std::string> changed(changed_files.begin(), changed_files.end());
  const auto has_changed = [&](const std::string& path) { return changed.contains(path); };
  Revision revision{.findings = session.findings()};
  for (const auto& item : build.assets()) revision.all_ids.insert(item.first);
  for (const AssetId& id : affected_by(build, changed_files)) {
    const Asset& asset = *build.find(id);
    Revision::Entry& entry = revision.assets[id] = {.figures = figures_of(build, asset)};
    entry.file = own_file_of(asset);
    const auto stamp = entry.file.empty() ? std::nullopt : stamp_of(join_path(build.settings.root, entry.file));
    if (!stamp) continue;
    entry.figures["bytes"] = static_cast<double>(stamp->size);
    entry.file_hash = build.engine.file_hashes().of(entry.file);
    entry.has_changed_source =
        has_changed(entry.file) || has_changed(entry.file + ".meta") || has_changed(entry.file + ".import");
  }
  drop_bare_twins(revision.assets);
  return revision;
}

AssetChanges changes_between(const Revision& before, const Revision& after) {
  using enum AssetChange::Kind;
  std::multimap<std::pair<std::string_view, Hash>, const std::pair<const AssetId, Revision::Entry>*> gone;
  for (const auto& item : before.assets) {
    if (!after.all_ids.contains(item.first))
      gone.emplace(std::pair(item.first.kind_word(), item.second.file_hash), &item);
  }
  std::vector<AssetChange> changes;
  for (const auto& [id, entry] : after.assets) {
    if (const auto old = before.assets.find(id); old != before.assets.end()) {
      if (entry.has_changed_source || entry.figures != old->second.figures)
        changes.push_back({id, changed, {}, old->second.figures, entry.figures});
    } else if (const auto twin = gone.find({id.kind_word(), entry.file_hash});
               twin != gone.end() && entry.file_hash != Hash{} && !before.all_ids.contains(id)) {
      changes.push_back({id, moved, twin->second->first, twin->second->second.figures, entry.figures});
      gone.erase(twin);
    } else if (!before.all_ids.contains(id)) {
      changes.push_back({id, added, {}, {}, entry.figures});
    }
  }
  for (const auto& [key, item] : gone) changes.push_back({item->first, removed, {}, item->second.figures, {}});
  std::sort(changes.begin(), changes.end(),
            [](const AssetChange& a, const AssetChange& b) { return a.asset < b.asset; });
  Findings findings = new_findings(before, after, changes);
  return {std::move(changes), std::move(findings)};
}

}  // namespace bakewell
