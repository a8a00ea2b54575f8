#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>
#include "geometry/meshes/model.h"

namespace bakewell {

/// Gives the bytes of a file that a model names. Throws FormatError if it cannot.
using ReadSideFile = std::function<std::string(const std::string& name)>;

/// A primitive that was compressed with Draco.
struct DracoMesh {
  std::vector<uint32_t> indices;
  std::map<uint32_t, std::vector<double>> attributes;  ///< By their ids, and not normalised.
};

/// Throws FormatError. Only the model worker has one, as the library is large.
using DecodeDraco = std::function<DracoMesh(std::string_view bytes)>;

/// Reads a .gltf or .glb file. Assimp is not used for these: it turns quantised ones into garbage without a word,
/// and drops MSFT_lod's levels and material extensions. Throws FormatError.
Model read_gltf(std::string_view bytes, const ReadSideFile& read_side_file, const DecodeDraco& decode_draco = {});

}  // namespace bakewell
