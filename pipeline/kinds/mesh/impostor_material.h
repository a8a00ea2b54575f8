#pragma once

#include "kinds/mesh/mesh_textures.h"

namespace bakewell {

/// The blobs of the PNG files that an impostor wears.
struct ImpostorMaps {
  Hash colour;
  Hash normals;
};

/// Draws a model's impostor, and adds its material to the model, as the last, and to `materials`.
ImpostorMaps add_impostor_material(Model& model, Materials& materials, StepContext& step);

/// Adds the maps that the material points at.
void add_impostor_textures(const ImpostorMaps& maps, MeshTextures& textures);

}  // namespace bakewell
