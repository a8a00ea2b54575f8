#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "core/geometry.h"

// The one adapter over GEOS. Every result is on the millimetre grid.

namespace bakewell {

using Line = std::vector<Vec2>;
/// A closed line whose first point is not repeated.
using Ring = std::vector<Vec2>;
/// Outlines and holes, each with the area on its right.
using Area = std::vector<Ring>;

struct GeometryError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The union of rings of either winding, which may cross themselves.
Area unite(const std::vector<Ring>& rings);
/// The same, with an area that is united already.
Area unite(const Area& area, const std::vector<Ring>& rings);
/// Several times as quick, but hairline gaps stay open and its edges may cross by under a millimetre. So it is for
/// outlines that are yet to be noded.
Area unite_roughly(const std::vector<Ring>& rings);
/// The same lines, cut wherever they meet, so that no two cross.
std::vector<Line> node_lines(const std::vector<Line>& lines);
inline Box box_round(const std::vector<Vec2>& points) {
  Box box;
  for (const Vec2 point : points) box.add(point);
  return box;
}

Ring convex_hull(const std::vector<Vec2>& points);

bool is_inside(const Area& area, Vec2 point);
/// Positive when the inside is on the right.
double signed_area_m2(const Ring& ring);
/// The part of a convex ring that lies on or to the right of a line.
Ring clip_to_right(const Ring& ring, Vec2 from, Vec2 to);

std::string geos_version();

}  // namespace bakewell
