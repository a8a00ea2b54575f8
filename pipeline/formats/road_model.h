#pragma once

#include <map>
#include <string>
#include "meshes/model.h"
#include "roads/road_mesh.h"

// Roads and junctions in glTF's axes.

namespace bakewell {

/// Its one node stands at a whole metre nearby, so that floats stay precise.
Model road_model(const std::string& name, const RoadMesh& mesh);

/// Gives its number.
int add_road_node(Model& model, const std::string& name, Vec3 pivot);
/// Adds a mesh to the model's last node, which stands at `pivot`. `renamed` gives other names for materials.
void add_road_parts(Model& model, const RoadMesh& mesh, Vec3 pivot, int level = 0,
                    const std::map<std::string, std::string>& renamed = {});

}  // namespace bakewell
