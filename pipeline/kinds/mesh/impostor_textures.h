#pragma once

#include <vector>
#include "kinds/mesh/mesh_textures.h"

namespace bakewell {

/// From blobs of `Thumbnail`s, of which any may be all zeros.
Looks load_looks(const Build& build, const std::vector<SurfaceLook>& surfaces, const std::vector<Hash>& thumbnails);

/// Adds the impostor's material to a model, and its cut-out to `looks`. Returns the material's number.
int add_impostor_material(Model& model, Looks& looks);

/// Renders the pictures that the material points at, and adds them to `textures`. This is a step of its own, so that a
/// change of colour simplifies nothing again.
void add_impostor_textures(Build& build, const AssetId& mesh, const Hash& model,
                           const std::vector<SurfaceLook>& surfaces, MeshTextures& textures);

}  // namespace bakewell
