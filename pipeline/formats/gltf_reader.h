#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "geometry/meshes/model.h"

namespace bakewell {

/// Gives the bytes of a file that a model names. Throws FormatError if it cannot.
using ReadSideFile = std::function<std::string(const std::string& name)>;

/// Reads a .gltf or .glb file. Assimp is not used for these: it turns quantised ones into garbage without a word,
/// and drops MSFT_lod's levels and material extensions. Throws FormatError.
Model read_gltf(std::string_view bytes, const ReadSideFile& read_side_file);

}  // namespace bakewell
