#pragma once

#include "geometry/roads/network/network.h"

namespace bakewell {

/// A road's frames, once they have made room for the roads that run beside it. Where two are at different heights, each
/// keeps to its own side of a wall. Where a map draws two too close at one height, their lanes narrow.
/// Nothing if none runs beside it. The network's roads are joined. `near_roads` hold all whose coverage meets its own.
std::optional<RoadFrames> fit_road(const Network& network, int road, const Names& near_roads);

}  // namespace bakewell
