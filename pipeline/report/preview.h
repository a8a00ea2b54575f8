#pragma once

#include <array>
#include <string>

#include "core/geometry.h"
#include "geometry/meshes/model.h"

namespace bakewell {

/// The scene that `preview` writes, as the kinds fill it in.
struct Preview {
  Box area;
  Model scene;

  /// Adds a node and a plain material, and gives an empty part that has them.
  Part start_part(const std::string& name, const std::array<double, 4>& colour);
  /// Adds it to the scene, unless it is still empty.
  void finish_part(Part part);
};

/// The corners go clockwise on the map.
void add_quad(Part& part, const std::array<Vec3, 4>& corners);

}  // namespace bakewell
