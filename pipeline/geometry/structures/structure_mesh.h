#pragma once

#include <string>
#include <utility>
#include <vector>

#include "geometry/roads/surface/road_mesh.h"
#include "geometry/structures/form.h"

namespace bakewell {

/// UVs are metres along each wall and down from `pivot`, and east and south of it on roofs and the ground.
RoadMesh mesh_structure(const StructureForm& form, Vec3 pivot);

/// The top of each member that the vertical through a point meets, with its material.
std::vector<std::pair<std::string, double>> tops_at(const RoadMesh& mesh, Vec2 point);

}  // namespace bakewell
