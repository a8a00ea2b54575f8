#pragma once

#include <vector>

#include "assets/build.h"
#include "geometry/roads/plan/driving_side.h"

// What holds for all of a project's roads, and is found from them unless a rules file says.

namespace bakewell {

/// Facts of a map that does not tell the side of the road, or tells another than the rules give.
struct DrivingSideDoubt {
  bool drives_on_right = false;
  bool is_contradicted = false;
};

/// What some roads show. `map` is their network, if it has the preset for maps.
void put_evidence_of_customs(Build& build, const std::vector<const RoadSpec*>& roads,
                             const std::optional<Subject>& map);

/// Runs their unit, if it is stale. All evidence must have been put.
void update_customs(Build& build);

bool drives_on_right(const Build& build);
SpeedUnit speed_unit_of(const Build& build);

}  // namespace bakewell
