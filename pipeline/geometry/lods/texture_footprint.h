#pragma once

#include <cstdint>
#include <vector>
#include "geometry/raster/materials.h"

namespace bakewell {

/// The cells of a colour map that a model's LODs can show. The rest of a shared palette or atlas is not its concern.
struct TextureFootprint {
  static constexpr int cells_a_side = 64;

  std::vector<uint64_t> rows;  ///< A bit for each cell. Empty for an image that is no colour map.
};

/// By image. Each holds the bounds of every UV island, which a simplified triangle never leaves.
std::vector<TextureFootprint> texture_footprints(const Model& model, const std::vector<SurfaceMaterial>& surfaces);

/// Clears the texels that lie outside a footprint.
Thumbnail within_footprint(Thumbnail map, const TextureFootprint& footprint);

}  // namespace bakewell
