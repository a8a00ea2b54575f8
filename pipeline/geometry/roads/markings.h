#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/ids.h"
#include "geometry/roads/network.h"
#include "geometry/roads/polygons.h"
#include "geometry/roads/standards.h"

namespace bakewell {

/// Paint in plan: convex rings with the inside on their right. It shows only where it falls on a carriageway.
using Marks = std::vector<Ring>;

/// The lines that a road carries, for a shader that draws them from its UVs.
struct LineSchedule {
  std::optional<Dashes> centre;
  std::optional<Dashes> warning;
  int warning_marks = 0;
  std::optional<double> edge_offset_m;  ///< Of each edge line's middle from the centreline.
  double edge_width_m = 0;
};

LineSchedule schedule_lines(const RoadDesign& design, const MarkingRules& rules);

/// The paint of each road and junction, by asset id.
std::map<AssetId, Marks> paint_network(const Network& network, const MarkingRules& rules);

}  // namespace bakewell
