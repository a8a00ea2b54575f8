#pragma once

#include <utility>
#include <vector>

#include "geometry/roads/levelling.h"

namespace bakewell {

/// Picks the road to leave out where limits pull against each other: the least important in the worst conflict.
/// `strains` is not empty, and is in the network's numbering.
std::pair<int, RoadRefusal> blame(const Network& network, const std::vector<Strain>& strains,
                                  const std::vector<std::vector<int>>& links, const RoadLimits& limits);

}  // namespace bakewell
