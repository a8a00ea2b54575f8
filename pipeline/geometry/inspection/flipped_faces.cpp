#include "geometry/inspection/flipped_faces.h"

#include "core/groups.h"

namespace bakewell {
namespace {

using Neighbours = std::vector<std::vector<std::pair<uint32_t, bool>>>;

/// The faces that hinges join, in two groups that face opposite ways.
struct TwoSides {
  std::array<std::vector<size_t>, 2> faces;
  std::vector<size_t> twisted;  ///< Where the two groups meet themselves, as on a Moebius strip.
  bool is_closed = true;
};

/// A breadth-first search. `sides` has -1 for a face that has not been reached.
TwoSides spread_from(size_t start, const Neighbours& neighbours, std::vector<int>& sides) {
  TwoSides piece;
  sides[start] = 0;
  std::vector<size_t> reached{start};
  for (size_t next = 0; next < reached.size(); ++next) {
    const size_t face = reached[next];
    piece.faces[sides[face]].push_back(face);
    piece.is_closed = piece.is_closed && neighbours[face].size() == 3;
    for (const auto& [other, is_flipped] : neighbours[face]) {
      const int side = is_flipped ? 1 - sides[face] : sides[face];
      if (sides[other] >= 0 && sides[other] != side) piece.twisted.push_back(face);
      if (sides[other] >= 0) continue;
      sides[other] = side;
      reached.push_back(other);
    }
  }
  return piece;
}

const std::vector<size_t>& wrong_side_of(const TwoSides& piece, const std::vector<Triangle>& triangles) {
  const glm::vec3 origin = triangles[piece.faces[0].front()][0];
  std::array<double, 2> amounts{};
  for (size_t side = 0; side < 2; ++side) {
    for (const size_t face : piece.faces[side]) {
      const glm::vec3 normal = normal_of(triangles[face]);
      // Its volume, or its area.
      amounts[side] += piece.is_closed ? glm::dot(triangles[face][0] - origin, normal) : glm::length(normal);
    }
  }
  return piece.faces[amounts[0] >= amounts[1] ? 1 : 0];
}

}  // namespace

std::vector<size_t> flipped_faces(const std::vector<Triangle>& triangles, const std::vector<Hinge>& hinges) {
  Neighbours neighbours(triangles.size());
  for (const Hinge& hinge : hinges) {
    neighbours[hinge.first].emplace_back(hinge.second, hinge.is_flipped);
    neighbours[hinge.second].emplace_back(hinge.first, hinge.is_flipped);
  }
  std::vector<int> sides(triangles.size(), -1);
  std::vector<size_t> flipped;
  for (const Hinge& hinge : hinges) {
    if (!hinge.is_flipped || sides[hinge.first] >= 0) continue;
    const TwoSides piece = spread_from(hinge.first, neighbours, sides);
    append(flipped, piece.twisted.empty() ? wrong_side_of(piece, triangles) : piece.twisted);
  }
  sort_unique(flipped);
  return flipped;
}

}  // namespace bakewell
