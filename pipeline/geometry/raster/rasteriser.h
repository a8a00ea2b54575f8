#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>
#include "geometry/raster/materials.h"
#include "geometry/raster/view.h"

namespace bakewell {

/// What one pixel shows.
struct Fragment {
  uint32_t item = 0;        ///< The number under which its part was drawn.
  uint32_t first = 0;       ///< The index at which its triangle starts.
  glm::vec2 later_weights;  ///< Of the triangle's second and third corners.
  bool is_back = false;
  bool is_clear = false;

  glm::vec3 weights() const { return {1 - later_weights.x - later_weights.y, later_weights.x, later_weights.y}; }
};

enum class BackFaces { drawn, as_in_a_game };

/// Draws triangles into a visibility buffer: it finds what each pixel shows, and leaves the shading to its caller.
/// Cut-outs are seen through. Of surfaces that lie on each other, the first to be drawn shows.
class Rasteriser {
 public:
  static constexpr float nothing = std::numeric_limits<float>::lowest();

  /// `materials` must outlive it.
  Rasteriser(const View& view, const Materials& materials, BackFaces back_faces);

  void draw(uint32_t item, const Part& part, const Floats& positions, const glm::mat4& matrix);
  /// Each part under its number in the shape. Nothing is blended: what is more clear than not, such as glass, hides
  /// nothing, and shows only where nothing else does.
  void draw(const Shape& shape);

  // Pixels are numbered row by row.
  const std::vector<float>& nearness() const { return nearness_; }
  /// Null where nothing is drawn.
  const Fragment* at(size_t pixel) const { return nearness_[pixel] == nothing ? nullptr : &fragments_[pixel]; }

 private:
  /// How the part in hand is drawn.
  struct Brush {
    uint32_t item = 0;
    const Part* cut_out = nullptr;  ///< Null unless its map cuts something away.
    double least_alpha = 0;
    bool is_mirrored = false;
    bool has_back = false;
  };
  /// The `later_weights` at each corner of what is left of a triangle.
  using CornerWeights = std::array<glm::vec2, 3>;

  /// The pixels whose centres a triangle may cover.
  struct PixelBox {
    glm::ivec2 first;
    glm::ivec2 end;

    bool is_empty() const { return (end.x - first.x) * (end.y - first.y) == 0; }
  };

  static PixelBox box_round(const glm::ivec2& a, const glm::ivec2& b, const glm::ivec2& c);
  /// The first pixel whose centre is at or beyond a projected point.
  glm::ivec2 cell_of(const glm::vec3& shown) const;
  void draw_part(const Part& part, const Floats& positions, const glm::mat4& matrix, const Brush& brush);
  Brush brush_for(uint32_t item, const Part& part, double cutoff, bool is_mirrored) const;
  void clip_and_fill(const Triangle& seen, const Brush& brush, uint32_t first);
  void fill(const Triangle& shown, const PixelBox& box, const CornerWeights& weights, const Brush& brush,
            uint32_t first);

  View view_;
  const Materials& materials_;
  BackFaces back_faces_;
  std::vector<float> nearness_;
  std::vector<Fragment> fragments_;
};

/// The unit normal that a fragment of a shape is lit by. A back face has its front's, reversed.
inline glm::vec3 normal_at(const Shape& shape, const Fragment& fragment) {
  const PlacedPart& placed = shape[fragment.item];
  const size_t first = fragment.first;
  const glm::vec3 normal = placed.normals.empty()
                               ? normal_of({placed.corner(first), placed.corner(first + 1), placed.corner(first + 2)})
                               : interpolated(placed.normals, 3, *placed.part, first, fragment.weights());
  const float length = glm::length(normal);
  if (!(length > 0 && length < std::numeric_limits<float>::max())) return {0, 1, 0};
  return normal * ((fragment.is_back ? -1.0F : 1.0F) / length);
}

}  // namespace bakewell
