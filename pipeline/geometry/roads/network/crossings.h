#pragma once

#include <vector>

#include "geometry/roads/markings/markings.h"
#include "geometry/roads/network/network.h"

// Where people cross a road on foot.

namespace bakewell {

/// A crossing that is not built where it was asked for.
struct StrayCrossing {
  enum class Cause { off_road, no_room, moved };
  int road = 0;
  CrossingSpec wanted;
  Cause cause = Cause::off_road;
  double distance_m = 0;  ///< From its road, or else to where it is built.
};

/// Fills in each plan's `crossings`. They keep out of junctions, where kerbs turn and other paint lies.
std::vector<StrayCrossing> place_crossings(Network& network, const RoadStandards& standards);

/// Clears the road's other paint from each marked crossing, and lays its stripes.
void paint_crossings(const Road& road, const CrossingRules& rules, Marks& marks);

}  // namespace bakewell
