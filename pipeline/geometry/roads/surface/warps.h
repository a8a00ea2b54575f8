#pragma once

#include <vector>

#include "geometry/roads/surface/piece.h"

namespace bakewell {

/// No limit lets a carriageway slope by this ratio, so one that does is curled or twisted.
inline constexpr double warped_slope = 0.5;

/// The faces of a carriageway that are warped.
struct Warp {
  double area_m2 = 0;
  double largest_face_m2 = 0;
  // Of that face.
  Vec2 at;
  double slope = 0;

  void add(const Warp& other);
};

Warp measure_warp(const std::vector<Piece>& pieces);

}  // namespace bakewell
