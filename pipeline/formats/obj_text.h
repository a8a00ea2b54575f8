#pragma once

#include <map>
#include <string>
#include <string_view>
#include "core/text.h"
#include "formats/classic_material.h"

// What Assimp does not tell of an OBJ file: it drops a map's tiling, and all that it does not know.

namespace bakewell {

/// The materials of an MTL file, by name. Their images are added to `model`.
std::map<std::string, ClassicMaterial> read_mtl(std::string_view text, Model& model);

/// An MTL file with only the names of its materials. That is all that Assimp need see, and it refuses some of the rest.
std::string mtl_names_only(std::string_view text);

/// The names of an OBJ file's objects, which Assimp does not tell from the groups inside them.
Names obj_object_names(std::string_view text);

/// The statements of an OBJ file that Assimp passes over without a word.
Losses unread_obj_statements(std::string_view text);

}  // namespace bakewell
