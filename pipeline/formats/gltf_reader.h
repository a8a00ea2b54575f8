#pragma once

#include <string_view>

#include "formats/gltf_data.h"
#include "geometry/meshes/model.h"

namespace bakewell {

/// Reads a .gltf or .glb file. Assimp is not used for these: it turns quantised ones into garbage without a word,
/// and drops MSFT_lod's levels and material extensions. Throws FormatError.
Model read_gltf(std::string_view bytes, const ReadSideFile& read_side_file);

}  // namespace bakewell
