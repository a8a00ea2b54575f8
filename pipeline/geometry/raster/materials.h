#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>
#include "geometry/meshes/shape.h"

namespace bakewell {

/// A small copy of an image, row by row.
struct Thumbnail {
  int width = 0;
  std::vector<uint8_t> values;  ///< Red, green, blue and alpha.

  int height() const { return width == 0 ? 0 : static_cast<int>(values.size() / 4) / width; }

  /// The image repeats beyond 0 and 1. An empty one is solid white.
  std::array<uint8_t, 4> at(const glm::vec2& uv) const;
};

/// What a colour map shows beyond 0 and 1.
enum class Wrap { repeat, clamp, mirror };

/// What of a material shows from afar.
struct SurfaceMaterial {
  std::array<double, 4> colour{1, 1, 1, 1};
  int image = -1;  ///< Of its colour map.
  size_t uv_set = 0;
  std::array<double, 6> uv_transform{1, 0, 0, 0, 1, 0};  ///< Two rows.
  double cutoff = 0;  ///< It shows where its map's alpha is at least this. 0 for a solid one.
  bool is_double_sided = false;
  bool has_other_maps = false;    ///< Such as a normal map, which is not drawn.
  std::array<Wrap, 2> wraps{};    ///< Along U and V.
  std::optional<double> opacity;  ///< Of one that is blended, before its map's alpha.

  /// Where a vertex lies in the colour map. The part must have that UV set.
  glm::vec2 uv_of(const Part& part, size_t vertex) const;
  /// Where that is in a map that repeats.
  glm::vec2 wrapped(glm::vec2 uv) const;
};

/// Light as sRGB, both from 0 to 1.
glm::vec3 srgb_of(const glm::vec3& light);

/// A model's surfaces, by material, and whichever of its images are at hand, by their numbers.
struct Materials {
  std::vector<SurfaceMaterial> surfaces;
  std::vector<Thumbnail> images;

  const SurfaceMaterial& surface_of(const Part& part) const;
  /// Null unless the part has a colour map that is at hand, and the UVs for it.
  const Thumbnail* colour_map_of(const Part& part) const;
  bool has_one_colour(const Part& part) const { return part.colours.empty() && colour_map_of(part) == nullptr; }
  /// Its colour map at a point of the triangle that starts at index `first`.
  std::array<uint8_t, 4> texel(const Part& part, size_t first, const glm::vec3& weights) const;
  /// The product of its colour map, its material's colour and its vertex colours there, in sRGB from 0 to 255.
  glm::vec3 colour_at(const Part& part, size_t first, const glm::vec3& weights) const;
};

/// One of a part's streams at a point of the triangle that starts at index `first`.
inline glm::vec3 interpolated(const Floats& stream, size_t width, const Part& part, size_t first,
                              const glm::vec3& weights) {
  const uint32_t* corners = &part.indices[first];
  return point_at(stream, corners[0], width) * weights.x + point_at(stream, corners[1], width) * weights.y +
         point_at(stream, corners[2], width) * weights.z;
}

}  // namespace bakewell
