#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>
#include "geometry/levels/looks.h"
#include "geometry/levels/shape.h"

namespace bakewell {

/// A view with no perspective, on to a square of pixels.
struct View {
  /// Looks at `centre` from the side `toward_eye`. `span` is the length that the picture's side covers.
  View(const glm::dvec3& toward_eye, const glm::dvec3& up_hint, const glm::dvec3& look_at, double span,
       int side_pixels);

  /// Pixels to the right and down, and then how near it is.
  glm::vec3 project(const glm::vec3& point) const {
    return to_pixels * (point - centre) +
           glm::vec3(0.5F * static_cast<float>(side), 0.5F * static_cast<float>(side), 0);
  }
  std::vector<glm::vec3> project(const Floats& positions) const;

  glm::dmat3 axes;  ///< Right, up and toward the eye.
  glm::vec3 centre;
  glm::mat3 to_pixels;
  int side = 0;
};

/// The first pixel whose centre is at or beyond a coordinate, within a picture.
inline int pixel_from(float coordinate, int side) {
  const float inside = coordinate > 0.5F ? std::min(coordinate - 0.5F, static_cast<float>(side)) : 0;
  const int whole = static_cast<int>(inside);
  return whole + int{static_cast<float>(whole) < inside};
}

/// Calls `fill(y, first_x, end_x)` for each run of pixels whose centres a projected triangle covers.
template <class Fill>
void for_each_run(Triangle corners, int side, const Fill& fill) {
  if (corners[0].y > corners[1].y) std::swap(corners[0], corners[1]);
  if (corners[1].y > corners[2].y) std::swap(corners[1], corners[2]);
  if (corners[0].y > corners[1].y) std::swap(corners[0], corners[1]);
  for (int y = pixel_from(corners[0].y, side), end_y = pixel_from(corners[2].y, side); y < end_y; ++y) {
    const float centre = static_cast<float>(y) + 0.5F;
    const auto x_on = [&](const glm::vec3& from, const glm::vec3& to) {
      return from.x + (to.x - from.x) * (centre - from.y) / (to.y - from.y);
    };
    const float one = x_on(corners[0], corners[2]);
    const float other = centre < corners[1].y ? x_on(corners[0], corners[1]) : x_on(corners[1], corners[2]);
    const int first_x = pixel_from(std::min(one, other), side);
    const int end_x = pixel_from(std::max(one, other), side);
    if (first_x < end_x) fill(y, first_x, end_x);
  }
}

/// The same for each triangle of a part, as `fill(first, corners, y, first_x, end_x)`. `first` is the index at which it
/// starts.
template <class Fill>
void for_each_run_of(const PlacedPart& placed, const View& view, const Fill& fill) {
  const std::vector<uint32_t>& indices = placed.part->indices;
  const std::vector<glm::vec3> points = view.project(placed.positions);
  for (size_t first = 0; first < indices.size(); first += 3) {
    const Triangle corners{points[indices[first]], points[indices[first + 1]], points[indices[first + 2]]};
    for_each_run(corners, view.side, [&](int y, int first_x, int end_x) { fill(first, corners, y, first_x, end_x); });
  }
}

/// The weights of a projected triangle's corners at a pixel's centre.
std::array<float, 3> weights_at(const Triangle& corners, int x, int y);

/// What one pixel shows.
struct Fragment {
  const PlacedPart* placed = nullptr;  ///< Null for nothing.
  size_t first = 0;                    ///< The index at which its triangle starts.
  std::array<float, 3> weights{};
  float nearness = 0;
};

/// Row by row. Both sides of a face are drawn, and cut-outs are seen through.
std::vector<Fragment> render(const Shape& shape, const View& view, const Looks& looks = {});

}  // namespace bakewell
