#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/ids.h"
#include "geometry/planar/polygons.h"
#include "geometry/roads/network/network.h"
#include "geometry/roads/plan/standards.h"

namespace bakewell {

/// Paint in plan: convex rings with the inside on their right. It shows only where it falls on a carriageway.
using Marks = std::vector<Ring>;

/// The paint of each road and junction, by asset id.
std::map<AssetId, Marks> paint_network(const Network& network, const RoadStandards& standards,
                                       const ForEach& for_each = in_turn);

}  // namespace bakewell
