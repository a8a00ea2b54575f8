#pragma once

#include <vector>

#include "geometry/roads/plan/road.h"

namespace bakewell {

/// The cross-section that a station's bend asks for, as ratios.
struct Banking {
  double camber = 0;     ///< The fall each way from the crown.
  double crossfall = 0;  ///< The rise to the right.
};

/// Camber on the straights, rolling into superelevation on the bends. One for each station.
std::vector<Banking> bank_road(const RoadPlan& plan, const RoadDesign& design, const RoadLimits& limits);

struct Bend {
  double radius_m = infinity;
  Vec2 at;
};

Bend tightest_bend(const RoadPlan& plan, const RoadDesign& design);

}  // namespace bakewell
