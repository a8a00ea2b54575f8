#pragma once

#include <array>
#include <string>

#include "formats/road_palette.h"
#include "geometry/meshes/model.h"
#include "geometry/roads/surface/road_mesh.h"

// Roads and junctions in glTF's axes.

namespace bakewell {

/// Linear.
std::array<double, 4> colour_of_material(const std::string& name, const RoadPalette& palette);
/// A plain colour, so that a road can be judged in any viewer. A game swaps it by its name.
Material road_material(const std::string& name, const RoadPalette& palette);

/// Gives its number. Floats stay precise if `pivot` is near the mesh.
int add_road_node(Model& model, const std::string& name, Vec3 pivot);
/// Adds a mesh to the model's last node, which stands at `pivot`.
void add_road_parts(Model& model, const RoadMesh& mesh, Vec3 pivot, int level = 0, const RoadPalette& palette = {});
/// Adds the parts of another model, about the same pivot, to those that have the same materials and levels.
void merge_road_parts(Model& model, const Model& more);

}  // namespace bakewell
