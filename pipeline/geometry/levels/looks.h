#pragma once

#include <array>
#include <cstdint>
#include <vector>
#include "geometry/meshes/model.h"

namespace bakewell {

/// The least share of level 0's silhouette that a level should keep.
inline constexpr double least_silhouette = 0.85;
inline constexpr double least_silhouette_of_cards = 0.8;

/// A small copy of an image, row by row.
struct Thumbnail {
  int width = 0;
  int channels = 4;  ///< Red, green, blue and alpha, or alpha alone.
  std::vector<uint8_t> values;

  /// The image repeats beyond 0 and 1. An empty one is solid white.
  std::array<uint8_t, 4> at(double u, double v) const;
};

/// What of a material shows from afar.
struct SurfaceLook {
  std::array<double, 4> colour{1, 1, 1, 1};
  int image = -1;  ///< Of its colour map.
  size_t uv_set = 0;
  std::array<double, 6> uv_transform{1, 0, 0, 0, 1, 0};  ///< Two rows.
  double cutoff = 0;  ///< It shows where its map's alpha is at least this. 0 for a solid one.
};

/// A model's surfaces, by material, and whichever of its images are at hand, by their numbers.
struct Looks {
  std::vector<SurfaceLook> surfaces;
  std::vector<Thumbnail> images;

  const SurfaceLook& surface_of(const Part& part) const;
  /// Whether some of that part is cut away by an image that is at hand.
  bool cuts(const Part& part) const;
  /// Its colour map at a point of the triangle that starts at index `first`.
  std::array<uint8_t, 4> texel(const Part& part, size_t first, const std::array<float, 3>& weights) const;
  bool shows(const Part& part, size_t first, const std::array<float, 3>& weights) const {
    return texel(part, first, weights)[3] >= 255 * surface_of(part).cutoff;
  }
};

}  // namespace bakewell
