#pragma once

#include <map>
#include <string>

#include "geometry/meshes/model.h"
#include "geometry/roads/surface/road_mesh.h"

// Roads and junctions in glTF's axes.

namespace bakewell {

/// Gives its number. Floats stay precise if `pivot` is near the mesh.
int add_road_node(Model& model, const std::string& name, Vec3 pivot);
/// Adds a mesh to the model's last node, which stands at `pivot`. `renamed` gives other names for materials.
void add_road_parts(Model& model, const RoadMesh& mesh, Vec3 pivot, int level = 0,
                    const std::map<std::string, std::string>& renamed = {});
/// Adds the parts of another model, about the same pivot, to those that have the same materials and levels.
void merge_road_parts(Model& model, const Model& more);

}  // namespace bakewell
