#pragma once

#include <string>

#include "assets/point_source.h"

namespace bakewell {

inline constexpr IdKind placement_id("placement");

struct PlacementSpec {
  PointSource source;
  std::string mesh;
};

}  // namespace bakewell
