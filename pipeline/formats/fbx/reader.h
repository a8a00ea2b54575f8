#pragma once

#include <string_view>
#include "geometry/meshes/model.h"

namespace bakewell {

/// Reads a binary or text FBX file of version 7000 or later. Without `with_keys`, its clips have only their names.
/// Assimp is not used: it hides pivots, inherited scale, visibility, the slopes of curves, and all that it passes over.
/// Throws FormatError.
Model read_fbx(std::string_view bytes, bool with_keys);

}  // namespace bakewell
