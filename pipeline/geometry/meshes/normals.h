#pragma once

#include "geometry/meshes/model.h"

namespace bakewell {

/// For a part that has no normals. Faces that meet at more than `crease_deg` get a hard edge, so 0 is flat shading.
/// Each corner becomes a vertex, to be welded afterwards.
void generate_normals(Part& part, double crease_deg);

/// For a part that has normals and no tangents. They follow its first UV set, if it has one.
void generate_tangents(Part& part);

}  // namespace bakewell
