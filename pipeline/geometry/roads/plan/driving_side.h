#pragma once

#include <optional>
#include <vector>

#include "geometry/roads/plan/road.h"

namespace bakewell {

/// How much of a map shows each side of the road. A whole roundabout counts for 1, and so does 200 m of a carriageway
/// that has its twin beside it.
struct SideEvidence {
  double left = 0;
  double right = 0;

  /// Nothing if there is too little, or it disagrees.
  std::optional<bool> drives_on_right() const;
};

/// Only those that are mapped count.
SideEvidence weigh_driving_side(const std::vector<const RoadSpec*>& roads);

}  // namespace bakewell
