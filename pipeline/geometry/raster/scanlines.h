#pragma once

#include <algorithm>
#include <utility>
#include "geometry/meshes/shape.h"

namespace bakewell {

/// The first pixel whose centre is at or beyond a coordinate, within a picture of that size.
inline int pixel_from(float coordinate, int size) {
  const float inside = std::min(std::max(0.0F, coordinate - 0.5F), static_cast<float>(size));
  const int whole = static_cast<int>(inside);
  return whole + int{static_cast<float>(whole) < inside};
}

/// Calls `fill(y, first_x, end_x)` for each run of pixels whose centres a projected triangle covers. Triangles that
/// share an edge leave no gap, and cover no pixel twice.
template <class Fill>
void for_each_run(const Triangle& corners, int width, int height, const Fill& fill) {
  glm::vec2 top(corners[0]);
  glm::vec2 middle(corners[1]);
  glm::vec2 bottom(corners[2]);
  if (top.y > middle.y) std::swap(top, middle);
  if (middle.y > bottom.y) std::swap(middle, bottom);
  if (top.y > middle.y) std::swap(top, middle);
  const auto slope_of = [](const glm::vec2& from, const glm::vec2& to) { return (to.x - from.x) / (to.y - from.y); };
  const float long_slope = slope_of(top, bottom);
  for (const auto& [from, to] : {std::pair(top, middle), {middle, bottom}}) {
    const float slope = slope_of(from, to);
    for (int y = pixel_from(from.y, height), end_y = pixel_from(to.y, height); y < end_y; ++y) {
      const float centre = static_cast<float>(y) + 0.5F;
      const float one = top.x + long_slope * (centre - top.y);
      const float other = from.x + slope * (centre - from.y);
      fill(y, pixel_from(std::min(one, other), width), pixel_from(std::max(one, other), width));
    }
  }
}

}  // namespace bakewell
