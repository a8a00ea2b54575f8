#include "geometry/roads/surface/warps.h"

namespace bakewell {

void Warp::add(const Warp& other) {
  const double total_m2 = area_m2 + other.area_m2;
  if (other.largest_face_m2 > largest_face_m2) *this = other;
  area_m2 = total_m2;
}

Warp measure_warp(const std::vector<Piece>& pieces) {
  Warp warp;
  for (const Piece& piece : pieces) {
    for (const PieceFace& face : piece.faces) {
      if (face.paving != Paving::carriageway) continue;
      const auto corner = [&](int k) { return piece.vertices[face.corners[k]].point.at; };
      const Vec2 first = corner(1).xy() - corner(0).xy();
      const Vec2 second = corner(2).xy() - corner(0).xy();
      const double doubled_m2 = cross(first, second);
      // The level part of the face's normal.
      const double lean = length(first * (corner(2).z - corner(0).z) - second * (corner(1).z - corner(0).z));
      if (doubled_m2 > 0 && lean > warped_slope * doubled_m2)
        warp.add({doubled_m2 / 2, doubled_m2 / 2, corner(0).xy() + (first + second) * (1.0 / 3), lean / doubled_m2});
    }
  }
  return warp;
}

}  // namespace bakewell
