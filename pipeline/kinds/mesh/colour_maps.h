#pragma once

#include <vector>
#include "geometry/lods/texture_footprint.h"
#include "kinds/mesh/mesh_textures.h"

namespace bakewell {

/// What a mesh's LODs read of its textures: the texels that it uses of a small copy of each colour map. An edit of
/// anything else leaves the `hashes` as they are, and so simplifies nothing again.
class ColourMaps {
 public:
  /// `footprints` must outlive it.
  ColourMaps(Build& build, const AssetId& mesh, const MeshTextures& textures,
             const std::vector<TextureFootprint>& footprints);

  /// By image. Both are empty for one that is no colour map, or was not found.
  const std::vector<Hash>& hashes() const { return hashes_; }
  std::vector<Thumbnail> load() const;

 private:
  Thumbnail load(size_t image) const;

  const BlobStore& blobs_;
  const std::vector<TextureFootprint>& footprints_;
  std::vector<Hash> thumbnails_;
  std::vector<Hash> hashes_;
};

}  // namespace bakewell
