#pragma once

#include <map>
#include <string>
#include <vector>

#include "geometry/roads/network/network.h"
#include "kinds/road/facts.h"

namespace bakewell {

/// By the name of a refused road. `drawn` are all the roads, with the intersections that they had before any was
/// refused. Refused roads that adjoin count as one.
std::map<std::string, NetworkSplit> find_splits(const std::vector<Road>& drawn,
                                                const std::vector<Intersection>& intersections, const Network& built);

}  // namespace bakewell
