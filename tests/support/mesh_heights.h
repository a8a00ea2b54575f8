#pragma once

#include <optional>
#include <vector>

#include "core/box_index.h"
#include "geometry/meshes/model.h"

namespace bakewell {

/// Triangles that are in glTF's axes, as they lie on the map.
class MeshHeights {
 public:
  void add(const Floats& positions, const std::vector<uint32_t>& indices);

  /// Of the highest that faces up there.
  std::optional<double> at(Vec2 place) const;
  /// Those of its vertices that lie in a box, which may be a line. Sorted.
  std::vector<Vec3> vertices_in(const Box& box) const;
  size_t triangle_count() const { return triangles_.size(); }

 private:
  std::vector<std::array<Vec3, 3>> triangles_;
  BoxIndex index_{8};
};

}  // namespace bakewell
