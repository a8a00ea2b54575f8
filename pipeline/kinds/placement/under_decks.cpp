#include "kinds/placement/under_decks.h"

#include <algorithm>

#include "geometry/roads/plan/frames.h"

namespace bakewell {

std::optional<AssetId> deck_pierced_by(const World& world, const Seat& seat, const Inspection& mesh) {
  // In glTF's axes, where Y is up.
  const double radius_m = std::max({-mesh.low[0], mesh.high[0], -mesh.low[2], mesh.high[2], 0.0});
  const double foot_z = seat.surface.value().z;
  const RoadLimits& limits = world.standards.road_limits;
  for (const auto& [id, structure] : world.structures_in(Box::around(seat.at, radius_m))) {
    const SettledRoad bridge = world.find_road(id.name()).value();
    if (!bridge.road->design.is_bridge()) continue;
    const RoadFrames& frames = bridge.road->plan.frames;
    const Foot nearest = nearest_foot(frames, seat.at);
    const size_t frame = frame_from(frames, nearest.chainage_m);
    const double deck_z = bridge.centre_z->at(frame);
    if (nearest.distance_m < frames[frame].outer_m() + radius_m && deck_z - foot_z > limits.least_headroom_m &&
        foot_z + mesh.high[1] > deck_z)
      return id;
  }
  return std::nullopt;
}

}  // namespace bakewell
