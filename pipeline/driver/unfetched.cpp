#include "driver/unfetched.h"

#include <algorithm>

#include "assets/asset_kind.h"
#include "driver/impact.h"
#include "sources/unfetched_remark.h"

namespace bakewell {

UnfetchedFiles::UnfetchedFiles(const Session& session, Names unfetched, const Names& committed)
    : paths_(std::move(unfetched)) {
  if (paths_.empty()) return;
  const std::set<AssetId> affected = affected_by(session.build, paths_);
  const auto is_of_world = [](const AssetId& id) { return traits_of(id)->needs_world; };
  // What is refused for want of ground has read none, so nothing leads to it from the ground's files.
  const bool lacks_ground = std::any_of(affected.begin(), affected.end(), is_of_world);
  const auto is_committed = [&](const std::string& path) {
    return std::binary_search(committed.begin(), committed.end(), path);
  };
  for (const auto& [id, asset] : session.build.assets()) {
    if (!session.covers(id)) continue;
    if (affected.contains(id) || (lacks_ground && is_of_world(id))) assets_.insert(id);
    if (std::any_of(asset.sources.begin(), asset.sources.end(), is_committed)) committed_assets_.insert(id);
  }
}

bool UnfetchedFiles::excuse(const Finding& finding) const {
  if (!assets_.contains(finding.subject.asset)) return false;
  if (!committed_assets_.contains(finding.subject.asset)) return true;
  const auto is_unfetched = [&](const std::string& name) {
    return name.ends_with(unfetched_remark) || std::binary_search(paths_.begin(), paths_.end(), name);
  };
  return !finding.names.empty() && std::all_of(finding.names.begin(), finding.names.end(), is_unfetched);
}

}  // namespace bakewell
