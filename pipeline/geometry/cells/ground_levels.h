#pragma once

#include <optional>
#include <vector>

#include "geometry/cells/ground_mesh.h"
#include "geometry/cells/ground_patch.h"
#include "geometry/cells/viewing.h"

namespace bakewell {

/// How far level 0 may stray where a prop stands or a road's edge comes down.
inline constexpr double footing_error_m = 0.03;

struct GroundLevels {
  std::vector<GroundMesh> levels;
  GroundMesh proxy;  ///< It has no holes for tunnels.
  /// Level 0's height at each of the patch's seats. Nothing where it has no ground.
  std::vector<std::optional<double>> seats_z;
};

/// By greedy insertion, after Garland and Heckbert. One run passes through every mesh, from the coarsest, and adds a
/// sample wherever the mesh is farther from it than that mesh's error, or is beyond its ceiling or floor.
///
/// Every mesh has the same vertices on the cell's rim, and so has the neighbour. No two of them can crack.
GroundLevels mesh_ground(const GroundPatch& patch, const Layout& terrain, const Viewing& viewing);

}  // namespace bakewell
