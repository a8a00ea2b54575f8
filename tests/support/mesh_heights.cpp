#include "tests/support/mesh_heights.h"

namespace bakewell {

void MeshHeights::add(const Floats& positions, const std::vector<uint32_t>& indices) {
  for (size_t first = 0; first < indices.size(); first += 3) {
    const auto corner = [&](size_t k) {
      const float* at = &positions[3 * size_t{indices[first + k]}];
      return Vec3{at[0], at[2], at[1]};
    };
    triangles_.push_back({corner(0), corner(1), corner(2)});
    index_.add(box_of(corner(0).xy(), corner(1).xy(), corner(2).xy()));
  }
}

std::optional<double> MeshHeights::at(Vec2 place) const {
  std::optional<double> highest;
  index_.for_each_overlapping(box_of(place), [&](int triangle) {
    const auto& [a, b, c] = triangles_[triangle];
    const double area = cross(c.xy() - a.xy(), b.xy() - a.xy());
    if (area <= 0) return;
    const double of_b = cross(c.xy() - a.xy(), place - a.xy()) / area;
    const double of_c = cross(place - a.xy(), b.xy() - a.xy()) / area;
    if (std::min({of_b, of_c, 1 - of_b - of_c}) < -1e-9) return;
    highest = std::max(highest.value_or(-infinity), a.z + of_b * (b.z - a.z) + of_c * (c.z - a.z));
  });
  return highest;
}

std::vector<Vec3> MeshHeights::vertices_in(const Box& box) const {
  std::vector<Vec3> vertices;
  for (const int triangle : index_.overlapping(box)) {
    for (const Vec3& corner : triangles_[triangle]) {
      if (box.contains(corner.xy())) vertices.push_back(corner);
    }
  }
  sort_unique(vertices);
  return vertices;
}

}  // namespace bakewell
