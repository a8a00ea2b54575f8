#pragma once

#include <map>
#include <string>
#include <string_view>
#include "formats/classic_material.h"

// What Assimp does not tell of an OBJ file: it drops a map's tiling, and all that it does not know.

namespace bakewell {

/// The materials of an MTL file, by name. Their images are added to `model`.
std::map<std::string, ClassicMaterial> read_mtl(std::string_view text, Model& model);

/// The statements of an OBJ file that Assimp passes over without a word.
Losses unread_obj_statements(std::string_view text);

}  // namespace bakewell
