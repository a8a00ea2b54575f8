#pragma once

#include <vector>

#include "geometry/roads/plan/road.h"

namespace bakewell {

/// Redraws each road whose end stops short of another, or just overshoots it, so that the two meet.
/// Lengthens each bridge and tunnel that is too short for the road that it crosses, at the cost of its approach.
void snap_ends(std::vector<Road>& roads, const RoadLimits& limits);

}  // namespace bakewell
