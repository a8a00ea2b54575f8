#pragma once

#include <optional>
#include <vector>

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

inline double drawn_length_m(const std::vector<DrawnPoint>& line) {
  double length_m = 0;
  for (size_t i = 1; i < line.size(); ++i) length_m += distance(line[i - 1].at, line[i].at);
  return length_m;
}

inline double distance_to_line(const std::vector<DrawnPoint>& line, Vec2 point) {
  double least_m = infinity;
  for (size_t i = 1; i < line.size(); ++i)
    least_m = std::min(least_m, distance_to_segment(line[i - 1].at, line[i].at, point));
  return least_m;
}

}  // namespace bakewell
