#pragma once

#include <vector>
#include "formats/gltf_data.h"

namespace bakewell {

/// The parts of the mesh on one glTF node. Their `node` is still to be set. Throws FormatError.
std::vector<Part> read_gltf_mesh(GltfData& data, const Json& node, const DecodeDraco& decode_draco, Losses& losses);

Floats read_floats(GltfData& data, const Json& accessor, size_t width = 0);

}  // namespace bakewell
