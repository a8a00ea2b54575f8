#pragma once

#include <vector>
#include "geometry/lods/texture_footprint.h"
#include "kinds/mesh/mesh_textures.h"

namespace bakewell {

/// What a mesh's LODs read of its textures: the texels that it uses of a small copy of each colour map. An edit of
/// anything else leaves these blobs as they are, and so simplifies nothing again.
///
/// They are by image. An image that is no colour map, or was not found, has all zeros.
std::vector<Hash> store_colour_maps(Build& build, const AssetId& mesh, const MeshTextures& textures,
                                    const std::vector<TextureFootprint>& footprints);

std::vector<Thumbnail> load_colour_maps(const BlobStore& blobs, const std::vector<Hash>& maps);

}  // namespace bakewell
