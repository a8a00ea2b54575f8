#pragma once

#include <vector>

#include "geometry/structures/site.h"

namespace bakewell {

/// One bridge or tunnel, with any junctions on it of which it is the major road.
struct StructurePlan {
  RoadFrames frames;
  std::vector<double> centre_z;  ///< At each frame.
  std::vector<Piece> pieces;
  StructureRules rules;
  RoadLimits limits;
  Vec2 grid_origin;  ///< Of the terrain's samples.
  double grid_spacing_m = 1;
};

/// What stands on the ground goes this far into it, so that no daylight shows at any level of the terrain.
inline constexpr double buried_m = 0.5;

}  // namespace bakewell
