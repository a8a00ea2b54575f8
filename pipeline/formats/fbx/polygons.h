#pragma once

#include <map>
#include <vector>
#include "core/text.h"
#include "formats/fbx/scene.h"

namespace bakewell {

/// A geometry's control points, as the vertices of a part with no triangles.
Part read_control_points(const FbxObject& geometry, double metres_a_unit);

/// Counted without reading them.
double fbx_triangle_count(const FbxObject& geometry);

struct FbxPolygons {
  std::map<int, Part> parts;  ///< By the place of their material among their node's.
  Names uv_set_names;
  Losses losses;
};

/// Triangles, with a vertex for each corner that has all that its control point has. Throws FormatError.
FbxPolygons read_polygons(const FbxObject& geometry, const Part& points);

}  // namespace bakewell
