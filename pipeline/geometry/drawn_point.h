#pragma once

#include <optional>

#include "core/geometry.h"

namespace bakewell {

struct DrawnPoint {
  Vec2 at;
  std::optional<double> z;
};

/// How a source's coordinates become the landscape's metres.
struct PointUnits {
  double to_metres = 1;
  bool flip_y = false;

  DrawnPoint convert(DrawnPoint point) const {
    if (point.z) point.z = *point.z * to_metres;
    return {{point.at.x * to_metres, (flip_y ? -point.at.y : point.at.y) * to_metres + 0.0}, point.z};
  }
};

}  // namespace bakewell
