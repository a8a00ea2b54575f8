#pragma once

#include <vector>

#include "geometry/traffic/link_law.h"
#include "geometry/traffic/way_drawer.h"

namespace bakewell {

/// How far along a link its lanes lie.
struct LaneReach {
  double start_m = 0;
  double wait_m = 0;  ///< Where they end, and traffic waits.
  double turn_m = 0;  ///< Turns keep to the lane as far as this, and then curve.
};

/// Both of the link's hubs must be whole.
LaneReach reach_of_lanes(const WayDrawer& drawer, const LinkLaw& law, int link);

}  // namespace bakewell
