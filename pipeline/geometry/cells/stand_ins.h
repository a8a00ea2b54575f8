#pragma once

#include <functional>
#include <string>

#include "geometry/cells/far_mesh.h"
#include "geometry/raster/materials.h"
#include "geometry/roads/surface/road_mesh.h"

// Simpler shapes for what a cell holds.

namespace bakewell {

using ColourOf = std::function<Rgb(const std::string& material)>;

/// Of a material's colour, which is linear.
Rgb rgb_of(const std::array<double, 4>& colour);

/// Its own surface, simplified. A hull would wall off the road under a tree, a lamp or an arch. Cut-outs, such as
/// leaves, are left out, unless there is nothing else.
BareMesh simple_collision(const Shape& shape, const Materials& materials);

/// Each triangle has the colour that the prop shows there. The lowest come first.
FarMesh far_prop(const Shape& shape, const Materials& materials);

/// Of a deck or a structure, about `pivot`. It has only what shows from afar.
FarMesh far_structure(const RoadMesh& mesh, Vec3 pivot, const ColourOf& colour_of);

}  // namespace bakewell
