#pragma once

#include <cstdint>
#include <vector>

#include "geometry/meshes/model.h"
#include "geometry/terrain/layout.h"

namespace bakewell {

/// Triangles between some of a landscape's samples.
struct GroundMesh {
  std::vector<Cell> samples;
  Floats heights_m;
  Floats normals;                 ///< In glTF's axes.
  std::vector<uint32_t> indices;  ///< Anticlockwise from above.
};

/// In glTF's axes about a pivot.
Floats ground_positions(const GroundMesh& mesh, const Layout& terrain, Vec3 pivot);
/// With UVs in metres east and south of the landscape's first sample.
Part ground_part(const GroundMesh& mesh, const Layout& terrain, Vec3 pivot);

/// The meshes as one, thinned to about that error. Its outline keeps every vertex.
GroundMesh merge_ground(const std::vector<const GroundMesh*>& meshes, const Layout& terrain, double error_m);

}  // namespace bakewell
