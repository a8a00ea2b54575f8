#pragma once

#include <string>
#include <vector>

#include "geometry/roads/network/network.h"

namespace bakewell {

/// A loose end that points at another road, and stops a few metres short of it.
struct NearMiss {
  Vec2 at;
  std::string other_road;
  double gap_m = 0;  ///< From that road's carriageway.
};

/// None for a mapped road, whose dead ends are real.
std::vector<NearMiss> find_near_misses(const Network& network, int road);

}  // namespace bakewell
