#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "kinds/road/facts.h"
#include "world/world.h"

namespace bakewell {

/// Those that a road had before any was refused. None for a road whose points make no line.
using DrawnIntersections = std::function<std::vector<NamedIntersection>(const std::string& road)>;

/// What is cut off from the largest part of the network, without a refused road. Refused roads that adjoin count as
/// one, and only the first by name has the split. It looks at about twice as many roads as are cut off, or as a way
/// round has.
std::optional<NetworkSplit> find_split(const World& world, const std::string& refused, const DrawnIntersections& drawn);

}  // namespace bakewell
