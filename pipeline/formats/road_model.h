#pragma once

#include <string>

#include "meshes/model.h"
#include "roads/road_mesh.h"

namespace bakewell {

/// A road or junction in glTF's axes. Its one node stands at a whole metre nearby, so that floats stay precise.
Model road_model(const std::string& name, const RoadMesh& mesh);

}  // namespace bakewell
