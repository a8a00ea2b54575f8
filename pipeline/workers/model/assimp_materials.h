#pragma once

#include <assimp/scene.h>
#include "formats/classic_material.h"

namespace bakewell {

/// Its images are added to `model`.
ClassicMaterial read_assimp_material(const aiScene& scene, const aiMaterial& source, Model& model);

}  // namespace bakewell
