#pragma once

#include "formats/fbx/scene.h"

namespace bakewell {

/// Adds what an FBX node is, beside a mesh: a light, a camera or an LOD group.
void add_node_attributes(const FbxScene& scene, const FbxObject& object, int node, Model& model);

}  // namespace bakewell
