#pragma once

#include "geometry/meshes/model.h"

namespace bakewell {

/// For a welded part that has normals and no tangents, by the rules of MikkTSpace, which glTF asks for: the faces at a
/// vertex count by their angles, and a vertex is split where its UVs are mirrored.
void generate_tangents(Part& part, int uv_set);

}  // namespace bakewell
