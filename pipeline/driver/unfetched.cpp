#include "driver/unfetched.h"

#include <algorithm>

#include "assets/asset_kind.h"
#include "driver/impact.h"

namespace bakewell {

std::map<AssetId, Unjudged> unjudged_without(const Session& session, const Names& unfetched, const Names& staged) {
  const Build& build = session.build;
  const std::set<AssetId> affected = affected_by(build, unfetched);
  const auto is_of_world = [](const AssetId& id) { return traits_of(id)->needs_world; };
  // What is refused for want of ground has read none, so nothing leads to it from the ground's files.
  const bool lacks_ground = std::any_of(affected.begin(), affected.end(), is_of_world);
  const auto is_staged = [&](const std::string& path) {
    return std::binary_search(staged.begin(), staged.end(), path);
  };
  std::map<AssetId, Unjudged> unjudged;
  for (const auto& [id, asset] : build.assets()) {
    if (!session.covers(id)) continue;
    if (lacks_ground && is_of_world(id)) {
      unjudged[id] = Unjudged::wholly;
    } else if (affected.contains(id)) {
      const bool is_committed = std::any_of(asset.sources.begin(), asset.sources.end(), is_staged);
      unjudged[id] = is_committed ? Unjudged::in_what_stops_it : Unjudged::wholly;
    }
  }
  return unjudged;
}

}  // namespace bakewell
