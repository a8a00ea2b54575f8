#include "kinds/mesh/colour_maps.h"

#include "formats/thumbnail_blob.h"

namespace bakewell {
namespace {

Hash store_used_texels(StepContext& step, const Hash& thumbnail, const TextureFootprint& footprint) {
  return step.store(pack_thumbnail(within_footprint(unpack_thumbnail(step.blobs().get(thumbnail)), footprint)));
}

constexpr Step texels_step({"texels", 2}, store_used_texels);

}  // namespace

std::vector<Hash> store_colour_maps(Build& build, const AssetId& mesh, const MeshTextures& textures,
                                    const std::vector<TextureFootprint>& footprints) {
  std::vector<Hash> maps(footprints.size());
  for (size_t image = 0; image < footprints.size(); ++image) {
    const Hash thumbnail = footprints[image].rows.empty() ? Hash{} : textures.thumbnail(image);
    if (thumbnail != Hash{}) maps[image] = build.engine.run(mesh, texels_step, thumbnail, footprints[image]).value;
  }
  return maps;
}

std::vector<Thumbnail> load_colour_maps(const BlobStore& blobs, const std::vector<Hash>& maps) {
  std::vector<Thumbnail> thumbnails;
  thumbnails.reserve(maps.size());
  for (const Hash& map : maps) thumbnails.push_back(map == Hash{} ? Thumbnail{} : unpack_thumbnail(blobs.get(map)));
  return thumbnails;
}

}  // namespace bakewell
