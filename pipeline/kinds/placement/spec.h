#pragma once

#include <string>

#include "geometry/survey/roadside.h"
#include "sources/point_source.h"

namespace bakewell {

inline constexpr IdKind placement_id("placement");

struct PlacementSpec {
  PointSource source;
  std::string mesh;
  Names along;
  Names streets;  ///< Those of `along` that are taken for the names of streets.
  RoadsideSpacing spacing;
  bool is_meant_on_road = false;
  bool collides = true;
};

}  // namespace bakewell
