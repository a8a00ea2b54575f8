#pragma once

#include <assimp/scene.h>
#include "formats/classic_material.h"

namespace bakewell {

/// Assimp passes on the bytes of most formats' names as they are.
std::string text_of(const aiString& bytes);

bool is_from_blender(const aiScene& scene);

/// Its images are added to `model`.
ClassicMaterial read_assimp_material(const aiScene& scene, const aiMaterial& source, Model& model);

}  // namespace bakewell
