#pragma once

#include <string>

#include "geometry/meshes/model.h"

namespace bakewell {

/// A self-contained binary glTF file. Only the materials, images and skins that are in use go into it.
/// Images must be PNG or JPEG; a texture whose image is empty is left out.
std::string write_glb(const Model& model);

}  // namespace bakewell
