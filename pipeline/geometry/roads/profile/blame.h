#pragma once

#include <map>
#include <utility>
#include <vector>

#include "geometry/roads/profile/headroom.h"
#include "geometry/roads/profile/profile_problem.h"

namespace bakewell {

/// Picks the road to leave out where limits pull against each other: the least important in the worst conflict.
/// `violations` is not empty, and is in the network's numbering.
std::pair<int, Refusal> blame(const Network& network, const std::vector<Violation>& violations,
                              const std::vector<std::vector<int>>& links);

/// The same for each separate conflict that breaks a limit.
Refusals blame_each(const Network& network, std::vector<Violation> violations,
                    const std::vector<std::vector<int>>& links);

/// Picks the road to leave out where two cannot be parted by enough height: the bridge, or else the tunnel.
std::pair<int, Refusal> blame_separation(const Network& network, const Headroom& gap, const RoadLimits& limits,
                                         const Refusal::HeadroomRemedy& remedy);

/// What a user must change for some stations, which are sorted, to take those elevations. Empty if nothing.
Refusal::HeadroomRemedy changes_for(const Network& network, const std::vector<int>& stations,
                                    const std::vector<Elevation>& elevations, bool without_pins);

}  // namespace bakewell
