#include "kinds/mesh/colour_maps.h"

#include "formats/thumbnail_blob.h"

namespace bakewell {
namespace {

constexpr StepKind texels_step{"texels", 1};

}  // namespace

ColourMaps::ColourMaps(Build& build, const AssetId& mesh, const MeshTextures& textures,
                       const std::vector<TextureFootprint>& footprints)
    : blobs_(build.engine.blobs()),
      footprints_(footprints),
      thumbnails_(footprints.size()),
      hashes_(footprints.size()) {
  for (size_t image = 0; image < footprints.size(); ++image) {
    if (!footprints[image].rows.empty()) thumbnails_[image] = textures.thumbnail(image);
    if (thumbnails_[image] == Hash{}) continue;
    const auto compute = [&](StepContext& /*step*/) { return hash_values(load(image)); };
    hashes_[image] =
        build.engine.run(mesh, texels_step, hash_values(thumbnails_[image], footprints[image]), compute).value;
  }
}

Thumbnail ColourMaps::load(size_t image) const {
  if (thumbnails_[image] == Hash{}) return {};
  return within_footprint(unpack_thumbnail(blobs_.get(thumbnails_[image])), footprints_[image]);
}

std::vector<Thumbnail> ColourMaps::load() const {
  std::vector<Thumbnail> maps;
  maps.reserve(thumbnails_.size());
  for (size_t image = 0; image < thumbnails_.size(); ++image) maps.push_back(load(image));
  return maps;
}

}  // namespace bakewell
