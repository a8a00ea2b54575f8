#pragma once

#include <vector>

#include "geometry/roads/plan/road.h"

namespace bakewell {

/// Redraws a road whose end stops short of another, or just overshoots it, so that the two meet. Lengthens a bridge or
/// a tunnel that is too short for the road that it crosses, at the cost of its approach. Nothing if it stays as drawn.
///
/// `roads` are as drawn and sorted by name. They hold all that come into the `snapping_areas` of the one to snap.
std::optional<RoadPlan> snap_ends(const std::vector<Road>& roads, int road, const RoadLimits& limits);

std::vector<Box> snapping_areas(const Road& road);

}  // namespace bakewell
