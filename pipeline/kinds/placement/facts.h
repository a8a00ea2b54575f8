#pragma once

#include <vector>

#include "core/geometry.h"

namespace bakewell {

struct PlacementFacts {
  size_t point_count = 0;
  std::vector<Vec2> unseated;  ///< The points that have no ground.
};

}  // namespace bakewell
