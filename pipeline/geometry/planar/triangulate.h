#pragma once

#include <vector>

#include "geometry/planar/polygons.h"

namespace bakewell {

/// Triangles that fill a rectangle round the input. Edge `3 * t + k` runs from corner k of triangle t to the next
/// corner, with the triangle on its right.
struct Triangulation {
  std::vector<Vec2> points;
  std::vector<int> corners;  ///< For each edge, the point that it starts from.
  std::vector<int> twins;    ///< The same edge in the neighbouring triangle, or -1.
  std::vector<bool> fixed;   ///< Whether it lies along one of the lines.

  static int next(int edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
  static int previous(int edge) { return next(next(edge)); }
  int triangle_count() const { return count_of(corners) / 3; }
  Vec2 start(int edge) const { return points[corners[edge]]; }
  Vec2 centre(int triangle) const {
    return (start(3 * triangle) + start(3 * triangle + 1) + start(3 * triangle + 2)) * (1.0 / 3);
  }
  double area_m2(int triangle) const {
    return cross(start(3 * triangle + 1) - start(3 * triangle), start(3 * triangle + 2) - start(3 * triangle)) / 2;
  }
};

/// The constrained Delaunay triangulation of lines and loose points on the millimetre grid, in exact arithmetic.
/// GEOS's own takes no loose points and no open lines. Throws GeometryError if two lines cross.
Triangulation triangulate(const std::vector<Line>& lines, const std::vector<Vec2>& loose_points);

}  // namespace bakewell
