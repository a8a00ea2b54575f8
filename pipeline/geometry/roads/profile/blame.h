#pragma once

#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "geometry/roads/profile/profile_problem.h"

namespace bakewell {

/// Of the least important roads in a conflict, the one that has the largest share in it. They are given with their
/// shares.
int road_to_refuse(const Network& network, const std::map<int, double>& shares);

/// For the road of that station. `roads` are all those in the conflict, and the gradient is a ratio.
Refusal forced_too_steep(const Network& network, int station, const std::vector<int>& roads, double needed_gradient);

/// Picks the road to leave out where limits pull against each other: the least important in the worst conflict.
/// `violations` is not empty, and is in the network's numbering.
std::pair<int, Refusal> blame(const Network& network, const std::vector<Violation>& violations);

/// The same for each separate conflict that breaks a limit, and whose strongest violation is at a station that
/// `counts`.
Refusals blame_each(const Network& network, std::vector<Violation> violations, const std::function<bool(int)>& counts);

}  // namespace bakewell
