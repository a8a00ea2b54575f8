#pragma once

#include <vector>

#include "kinds/route/facts.h"
#include "world/world.h"

// What a route meets on the roads that it is seated on.

namespace bakewell {

/// A junction keeps the limit of the road that led into it. Each bend that must be taken slower has its own stretch.
/// There are none if it is on no road.
std::vector<SpeedLimit> speed_limits_along(const World& world, const SeatedRoute& route);

std::vector<PassedSignals> signals_along(const World& world, const SeatedRoute& route);

/// Those that stand on its own side of the road.
std::vector<StopSpec> bus_stops_along(const World& world, const SeatedRoute& route);

}  // namespace bakewell
