#pragma once

#include <map>
#include <utility>
#include <vector>

#include "geometry/roads/headroom.h"
#include "geometry/roads/levelling.h"

namespace bakewell {

/// Picks the road to leave out where limits pull against each other: the least important in the worst conflict.
/// `strains` is not empty, and is in the network's numbering.
std::pair<int, RoadRefusal> blame(const Network& network, const std::vector<Strain>& strains,
                                  const std::vector<std::vector<int>>& links);

/// The same for each separate conflict that breaks a limit.
std::map<int, RoadRefusal> blame_each(const Network& network, std::vector<Strain> strains,
                                      const std::vector<std::vector<int>>& links);

/// Picks the road to leave out where two cannot be parted by enough height: the bridge, or else the tunnel.
std::pair<int, RoadRefusal> blame_stack(const Network& network, const Headroom& gap, const RoadLimits& limits);

/// What a user must change for some stations, which are sorted, to take those levels. Empty if nothing.
std::string changes_for(const Network& network, const std::vector<int>& stations, const std::vector<Level>& levels,
                        bool without_pins);

/// The remedy for a stack that no change of limits can build.
std::string crossing_at_grade(const Network& network, const Headroom& gap);

}  // namespace bakewell
