#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/roads/plan/road.h"

namespace bakewell {

struct DrivenRoad {
  const Road* road = nullptr;
  const std::vector<double>* centre_z = nullptr;  ///< At each frame.
};

struct Leg {
  DrivenRoad driven;
  double from_m = 0;
  double to_m = 0;  ///< Past the end, on a closed road that is driven through its seam.

  double direction() const { return to_m < from_m ? -1 : 1; }
};

/// What is driven of each road in turn. Throws FormatError where one road does not meet the next.
std::vector<Leg> plan_legs(const std::vector<DrivenRoad>& roads, bool closed);
/// The line down their kerb lanes, curving through the junctions between them. Each starts where the last one ended.
std::vector<DrawnPoint> drive_legs(std::vector<Leg> legs, bool closed);

}  // namespace bakewell
