#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "geometry/planar/polygons.h"
#include "geometry/roads/network/network.h"
#include "geometry/roads/network/patches.h"

// A map's bridge often ends at a junction that is still over the road below. A wall there would stand in that road, so
// the bridge's deck takes in whatever overhangs it.

namespace bakewell {

/// For a station on the ground, the nearest station of a bridge in its patch, if one is near.
std::optional<int> deck_beside(const Network& network, const Patch& patch, int station);

/// The areas of a patch that must be deck, each with a station of the bridge that takes it.
std::vector<std::pair<Ring, int>> find_overhangs(const Network& network, const Patch& patch);

}  // namespace bakewell
