#include "geometry/cells/lattice_mesh.h"

#include <cassert>
#include <cstdint>

namespace bakewell {
namespace {

int edge_after(int edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
int edge_before(int edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

/// Positive where the point is on the inner side of a triangle's edge.
int64_t side_of_edge(Cell from, Cell to, Cell point) {
  return int64_t{to.x - from.x} * (point.y - from.y) - int64_t{to.y - from.y} * (point.x - from.x);
}

bool is_in_circumcircle(Cell a, Cell b, Cell c, Cell point) {
  const auto lifted = [&](Cell corner) {
    return int64_t{corner.x - point.x} * (corner.x - point.x) + int64_t{corner.y - point.y} * (corner.y - point.y);
  };
  return lifted(a) * side_of_edge(point, b, c) + lifted(b) * side_of_edge(point, c, a) +
             lifted(c) * side_of_edge(point, a, b) >
         0;
}

}  // namespace

LatticeMesh::LatticeMesh(Cell last) : points_{{0, 0}, {last.x, 0}, last, {0, last.y}} {
  // The test of a circle has the fourth power of a side.
  [[maybe_unused]] constexpr int longest_side = 20'000;
  assert(last.x > 0 && last.y > 0 && last.x < longest_side && last.y < longest_side);
  set_triangle(add_triangle(), 2, 0, 1, no_edge);
  set_triangle(add_triangle(), 0, 2, 3, 0);
  unchecked_.clear();
}

void LatticeMesh::insert(Cell point, std::optional<int> near_triangle) {
  const int triangle = locate(point, near_triangle.value_or(triangle_count() - 1));
  const int vertex = count_of(points_);
  points_.push_back(point);
  int edge = 3 * triangle;
  while (edge < 3 * triangle + 3 && side_of_edge(start_of(edge), start_of(edge_after(edge)), point) != 0) ++edge;
  if (edge < 3 * triangle + 3) {
    assert(point != start_of(edge) && point != start_of(edge_after(edge)));
    split_edge(edge, vertex);
  } else {
    split_face(triangle, vertex);
  }
  legalise();
}

std::optional<int> LatticeMesh::take_changed() {
  if (changed_.empty()) return std::nullopt;
  const int triangle = changed_.front();
  changed_.pop_front();
  is_changed_[triangle] = false;
  return triangle;
}

void LatticeMesh::mark_all_changed() {
  for (int triangle = 0; triangle < triangle_count(); ++triangle) mark_changed(triangle);
}

// A visibility walk, which cannot go round in a circle in a Delaunay triangulation.
int LatticeMesh::locate(Cell point, int triangle, int parts) const {
  const auto scaled = [&](int edge) { return Cell{start_of(edge).x * parts, start_of(edge).y * parts}; };
  for (int corner = 0; corner < 3;) {
    const int edge = 3 * triangle + corner++;
    if (side_of_edge(scaled(edge), scaled(edge_after(edge)), point) >= 0) continue;
    assert(twins_[edge] != no_edge);
    triangle = twins_[edge] / 3;
    corner = 0;
  }
  return triangle;
}

int LatticeMesh::add_triangle() {
  vertices_.insert(vertices_.end(), 3, 0);
  twins_.insert(twins_.end(), 3, no_edge);
  is_changed_.push_back(false);
  return triangle_count() - 1;
}

void LatticeMesh::mark_changed(int triangle) {
  if (is_changed_[triangle]) return;
  is_changed_[triangle] = true;
  changed_.push_back(triangle);
}

void LatticeMesh::set_triangle(int triangle, int from, int to, int apex, int twin) {
  const int first = 3 * triangle;
  vertices_[first] = from;
  vertices_[first + 1] = to;
  vertices_[first + 2] = apex;
  join(first, twin);
  twins_[first + 1] = twins_[first + 2] = no_edge;
  mark_changed(triangle);
  unchecked_.push_back(triangle);
}

void LatticeMesh::join(int edge, int twin) {
  twins_[edge] = twin;
  if (twin != no_edge) twins_[twin] = edge;
}

void LatticeMesh::split_face(int triangle, int vertex) {
  const std::array corners = vertices_of(triangle);
  const std::array outer{twins_[3 * triangle], twins_[3 * triangle + 1], twins_[3 * triangle + 2]};
  const std::array parts{triangle, add_triangle(), add_triangle()};
  for (size_t k = 0; k < 3; ++k) set_triangle(parts[k], corners[k], corners[(k + 1) % 3], vertex, outer[k]);
  for (size_t k = 0; k < 3; ++k) join(3 * parts[k] + 1, 3 * parts[(k + 1) % 3] + 2);
}

void LatticeMesh::split_edge(int edge, int vertex) {
  const auto halve = [&](int split) {
    const std::array corners{vertices_[edge_after(split)], vertices_[edge_before(split)], vertices_[split]};
    const std::array outer{twins_[edge_after(split)], twins_[edge_before(split)]};
    const std::array halves{split / 3, add_triangle()};
    for (size_t k = 0; k < 2; ++k) set_triangle(halves[k], corners[k], corners[k + 1], vertex, outer[k]);
    join(3 * halves[0] + 1, 3 * halves[1] + 2);
    return halves;
  };
  const int twin = twins_[edge];
  const std::array own = halve(edge);
  if (twin == no_edge) return;
  const std::array other = halve(twin);
  join(3 * own[1] + 1, 3 * other[0] + 2);
  join(3 * other[1] + 1, 3 * own[0] + 2);
}

void LatticeMesh::legalise() {
  while (!unchecked_.empty()) {
    const int triangle = unchecked_.back();
    unchecked_.pop_back();
    const int twin = twins_[3 * triangle];
    if (twin == no_edge) continue;
    const auto [from, to, apex] = vertices_of(triangle);
    const int opposite = vertices_[edge_before(twin)];
    if (!is_in_circumcircle(points_[from], points_[to], points_[apex], points_[opposite])) continue;

    const int other = twin / 3;
    const std::array outer{twins_[edge_after(twin)], twins_[edge_before(twin)]};
    const std::array spokes{twins_[3 * triangle + 2], twins_[3 * triangle + 1]};
    set_triangle(triangle, from, opposite, apex, outer[0]);
    set_triangle(other, opposite, to, apex, outer[1]);
    join(3 * triangle + 2, spokes[0]);
    join(3 * other + 1, spokes[1]);
    join(3 * triangle + 1, 3 * other + 2);
  }
}

}  // namespace bakewell
