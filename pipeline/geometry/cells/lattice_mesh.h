#pragma once

#include <array>
#include <deque>
#include <optional>
#include <vector>

#include "core/box_index.h"

namespace bakewell {

/// A Delaunay triangulation of a rectangle that takes one point at a time, by Lawson's flips. Its points have whole
/// coordinates, so every test is exact. Two points that are one apart are therefore always joined by an edge.
class LatticeMesh {
 public:
  /// With the four corners of the rectangle from (0, 0) to `last`.
  explicit LatticeMesh(Cell last);

  /// It must be in the rectangle, and no vertex yet. The search for it starts from that triangle, or the newest.
  void insert(Cell point, std::optional<int> near_triangle = {});

  /// The triangle that holds a point, whose coordinates count that many `parts` to one. The search starts at
  /// `triangle`.
  int locate(Cell point, int triangle, int parts = 1) const;

  const std::vector<Cell>& points() const { return points_; }
  int triangle_count() const { return count_of(vertices_) / 3; }
  /// Clockwise on the map, where y is south.
  std::array<int, 3> vertices_of(int triangle) const {
    return {vertices_[3 * triangle], vertices_[3 * triangle + 1], vertices_[3 * triangle + 2]};
  }

  /// The triangle that has waited longest since it was made or changed.
  std::optional<int> take_changed();
  void mark_changed(int triangle);
  void mark_all_changed();

 private:
  // A half-edge has the number of the corner at which it starts, so triangle `t` has 3t, 3t + 1 and 3t + 2.
  static constexpr int no_edge = -1;

  Cell start_of(int edge) const { return points_[vertices_[edge]]; }
  int add_triangle();
  /// Makes a triangle of the new vertex and an edge opposite it, which is then the triangle's first.
  void set_triangle(int triangle, int from, int to, int apex, int twin);
  void join(int edge, int twin);
  void split_face(int triangle, int vertex);
  void split_edge(int edge, int vertex);
  void legalise();

  std::vector<Cell> points_;
  std::vector<int> vertices_;
  std::vector<int> twins_;
  std::vector<int> unchecked_;  ///< Triangles whose first edges may have to flip.
  std::deque<int> changed_;
  std::vector<bool> is_changed_;
};

}  // namespace bakewell
