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

/// A road's lines and give-way marks, by the id of each road or junction whose surface they may fall on.
std::map<AssetId, Marks> paint_road(const Network& network, int road, const MarkingRules& rules);

}  // namespace bakewell
