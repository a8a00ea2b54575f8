#include "geometry/exports/thinning.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/groups.h"

namespace bakewell {
namespace {

// Longer triangles would save little, and light and texture badly.
constexpr double longest_edge_m = 48;
constexpr double least_face_m2 = 1e-6;

using Triangle = std::array<Vec3, 3>;

struct Miss {
  double aside_m = infinity;
  double up_m = infinity;
};

Miss miss_of(Vec3 from, Vec3 to, Vec3 point) {
  const Vec3 foot = mix(from, to, nearest_share(from.xy(), to.xy(), point.xy()));
  return {distance(foot.xy(), point.xy()), std::abs(foot.z - point.z)};
}

double doubled_area_m2(const Triangle& triangle) {
  return cross(triangle[1].xy() - triangle[0].xy(), triangle[2].xy() - triangle[0].xy());
}

/// Nothing unless the point is over it.
std::optional<double> height_on(const Triangle& triangle, Vec2 point) {
  double z = 0;
  for (size_t k = 0; k < 3; ++k) {
    const double weight =
        cross(triangle[(k + 2) % 3].xy() - triangle[(k + 1) % 3].xy(), point - triangle[(k + 1) % 3].xy());
    if (weight < 0) return std::nullopt;
    z += weight * triangle[k].z;
  }
  return z / doubled_area_m2(triangle);
}

/// The triangle that is over a point or else nearest to it, and how far it is.
std::pair<size_t, Miss> nearest_of(const std::vector<Triangle>& triangles, Vec3 point) {
  for (size_t i = 0; i < triangles.size(); ++i) {
    if (const auto z = height_on(triangles[i], point.xy())) return {i, {0, std::abs(*z - point.z)}};
  }
  std::pair<size_t, Miss> nearest;
  for (size_t i = 0; i < triangles.size(); ++i) {
    for (size_t k = 0; k < 3; ++k) {
      if (const Miss miss = miss_of(triangles[i][k], triangles[i][(k + 1) % 3], point);
          miss.aside_m < nearest.second.aside_m)
        nearest = {i, miss};
    }
  }
  return nearest;
}

bool is_allowed(const Miss& miss, const Leeway& leeway) {
  return miss.aside_m <= leeway.aside_m && miss.up_m <= leeway.up_m;
}

}  // namespace

Thinner::Thinner(Piece piece)
    : piece_(std::move(piece)),
      faces_at_(piece_.vertices.size()),
      is_gone_(piece_.faces.size()),
      points_on_(piece_.faces.size()) {
  for (int face = 0; face < count_of(piece_.faces); ++face) {
    for (const int corner : piece_.faces[face].corners) faces_at_[corner].push_back(face);
  }
  for (const PieceWall& wall : piece_.walls) walls_[{wall.from, wall.to}] = wall;
}

int Thinner::corner_after(int face, int vertex, int steps) const {
  const auto& corners = piece_.faces[face].corners;
  return corners[(std::find(corners.begin(), corners.end(), vertex) - corners.begin() + steps) % 3];
}

Thinner::Ring Thinner::ring_of(int vertex) const {
  Ring ring;
  const std::vector<int>& faces = faces_at_[vertex];
  ring.neighbours.reserve(2 * faces.size());
  ring.on_lines.reserve(2 * faces.size());
  for (const int face : faces) {
    for (const int steps : {1, 2}) {
      const int other = corner_after(face, vertex, steps);
      const auto twin = std::find_if(faces.begin(), faces.end(),
                                     [&](int next) { return corner_after(next, vertex, 3 - steps) == other; });
      const auto wall = walls_.find(steps == 1 ? Edge{vertex, other} : Edge{other, vertex});
      ring.neighbours.push_back(other);
      if (twin == faces.end() && (wall == walls_.end() || wall->second.kind == PieceWall::Kind::kerb_face))
        ring.is_open = true;
      if (twin == faces.end() || wall != walls_.end() || piece_.faces[*twin].paving != piece_.faces[face].paving ||
          piece_.faces[*twin].surface != piece_.faces[face].surface)
        ring.on_lines.push_back(other);
    }
  }
  sort_unique(ring.neighbours);
  sort_unique(ring.on_lines);
  return ring;
}

std::vector<Vec3> Thinner::points_between(int a, int b) const {
  const auto found = points_along_.find(std::minmax(a, b));
  return found == points_along_.end() ? std::vector<Vec3>{} : found->second;
}

bool Thinner::try_collapse(int vertex, int target, const Ring& ring, const Leeway& leeway) {
  std::vector<Vec3> on_line{at(vertex)};
  for (const int end : ring.on_lines) append(on_line, points_between(vertex, end));
  const auto keeps_to_line = [&](Vec3 point) {
    return is_allowed(miss_of(at(ring.on_lines[0]), at(ring.on_lines[1]), point), leeway);
  };
  if (!ring.on_lines.empty() && !std::all_of(on_line.begin(), on_line.end(), keeps_to_line)) return false;

  std::vector<int> kept;
  std::vector<Triangle> triangles;
  std::vector<Vec3> points;
  kept.reserve(ring.neighbours.size());
  triangles.reserve(ring.neighbours.size());
  points.reserve(4 * ring.neighbours.size());
  points.push_back(at(vertex));
  for (const int face : faces_at_[vertex]) {
    const int next = corner_after(face, vertex, 1);
    const int last = corner_after(face, vertex, 2);
    append(points, points_on_[face]);
    if (next == target || last == target) {
      // Its other edge would take the line with it.
      if (contains(ring.on_lines, next + last - target)) return false;
      continue;
    }
    kept.push_back(face);
    triangles.push_back({at(target), at(next), at(last)});
    if (doubled_area_m2(triangles.back()) < 2 * least_face_m2 ||
        distance(at(target).xy(), at(next).xy()) > longest_edge_m)
      return false;
  }
  // The middle of each edge that goes, where a crease such as the crown could otherwise be cut across unseen.
  const size_t lasting = points.size();
  for (const int other : ring.neighbours) points.push_back(mix(at(vertex), at(other), 0.5));
  std::vector<size_t> homes;
  homes.reserve(points.size());
  for (const Vec3& point : points) {
    const auto [home, miss] = nearest_of(triangles, point);
    if (!is_allowed(miss, leeway)) return false;
    homes.push_back(home);
  }

  for (const int face : faces_at_[vertex]) points_on_[face].clear();
  for (size_t i = 0; i < lasting; ++i) points_on_[kept[homes[i]]].push_back(points[i]);
  if (!ring.on_lines.empty()) points_along_[{ring.on_lines[0], ring.on_lines[1]}] = on_line;
  collapse(vertex, target, ring);
  return true;
}

void Thinner::collapse(int vertex, int target, const Ring& ring) {
  for (const int face : std::exchange(faces_at_[vertex], {})) {
    auto& corners = piece_.faces[face].corners;
    is_gone_[face] = contains(corners, target);
    std::replace(corners.begin(), corners.end(), vertex, target);
    if (!is_gone_[face]) faces_at_[target].push_back(face);
    for (const int corner : corners) std::erase_if(faces_at_[corner], [&](int other) { return is_gone_[other]; });
  }
  for (const int other : ring.on_lines) {
    points_along_.erase(std::minmax(vertex, other));
    for (const auto& [from, to] :
         {std::pair(Edge{vertex, other}, Edge{target, other}), {Edge{other, vertex}, Edge{other, target}}}) {
      if (const auto wall = walls_.extract(from); wall && other != target) walls_[to] = wall.mapped();
    }
  }
}

bool Thinner::try_to_remove(int vertex, const Leeway& leeway, std::vector<bool>& moved) {
  const Ring ring = ring_of(vertex);
  if (ring.is_open || (!ring.on_lines.empty() && ring.on_lines.size() != 2)) return false;
  const auto is_dropped = [&](int other) { return piece_.vertices[other].kerb_drop_m > 0; };
  if (is_dropped(vertex) || std::any_of(ring.neighbours.begin(), ring.neighbours.end(), is_dropped)) return false;
  std::vector<int> targets = ring.on_lines.empty() ? ring.neighbours : ring.on_lines;
  std::stable_sort(targets.begin(), targets.end(), [&](int a, int b) {
    return distance(at(a).xy(), at(vertex).xy()) < distance(at(b).xy(), at(vertex).xy());
  });
  if (std::none_of(targets.begin(), targets.end(),
                   [&](int target) { return try_collapse(vertex, target, ring, leeway); }))
    return false;
  for (const int other : ring.neighbours) moved[other] = true;
  return true;
}

Piece Thinner::thin(const Leeway& leeway) {
  // A vertex whose neighbour has just gone waits for the next round, which keeps the triangles even.
  std::vector<bool> to_try(piece_.vertices.size(), true);
  while (contains(to_try, true)) {
    std::vector<bool> moved(to_try.size());
    for (int vertex = 0; vertex < count_of(to_try); ++vertex) {
      if (to_try[vertex] && !moved[vertex] && !faces_at_[vertex].empty()) try_to_remove(vertex, leeway, moved);
    }
    to_try = std::move(moved);
  }
  Piece thinned{.vertices = piece_.vertices, .structure = piece_.structure};
  for (size_t face = 0; face < piece_.faces.size(); ++face) {
    if (!is_gone_[face]) thinned.faces.push_back(piece_.faces[face]);
  }
  for (const auto& [edge, wall] : walls_) thinned.walls.push_back({edge.first, edge.second, wall.kind, wall.top});
  return thinned;
}

}  // namespace bakewell
