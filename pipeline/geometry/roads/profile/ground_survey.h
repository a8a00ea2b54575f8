#pragma once

#include <optional>
#include <vector>

#include "geometry/roads/plan/refusal.h"
#include "geometry/roads/plan/road.h"
#include "geometry/terrain/ground.h"

namespace bakewell {

/// The source terrain at one station, to the millimetre.
struct StationGround {
  std::optional<double> z;  ///< Absent only under a bridge.
  /// The least heights of the surface at its left edge, centre and right edge: clear of the ground for a bridge,
  /// and otherwise as low as the landscape can be carved.
  double floor_left_z = 0;
  double floor_z = 0;
  double floor_right_z = 0;
};

struct GroundSurvey {
  std::vector<StationGround> ground;
  std::optional<Refusal> refusal;
};

/// Surveys the ground under a road, and refuses the road if, even alone, no profile keeps its limits there.
GroundSurvey survey_ground(const RoadPlan& plan, const RoadDesign& design, const RoadLimits& limits, Ground& ground);

}  // namespace bakewell
