#pragma once

#include <string>
#include <vector>

#include "geometry/meshes/model.h"

namespace bakewell {

/// A node that shows the same mesh as another.
struct MeshInstance {
  int node = 0;
  int original = 0;
};

/// A binary glTF file. Only the materials, images and skins that are in use go into it. An image's bytes must be PNG or
/// JPEG. One that has none is pointed at, with its path as the URI.
std::string write_glb(const Model& model, const std::vector<MeshInstance>& instances = {});

}  // namespace bakewell
