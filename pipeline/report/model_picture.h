#pragma once

#include <array>
#include <string>
#include <vector>
#include "geometry/levels/raster.h"

namespace bakewell {

/// A small shaded picture of shapes, for the report.
class ModelPicture {
 public:
  using Colour = std::array<uint8_t, 3>;

  static constexpr Colour clay{215, 215, 215};

  /// It frames `bounds` from the front, a little above and to one side, or from just opposite.
  ModelPicture(const Bounds& bounds, int side_pixels, bool from_behind = false);

  void draw(const Shape& shape, const Colour& colour);
  /// A red dot, unless what has been drawn hides that place.
  void mark(const glm::vec3& place);

  /// A `data:` URI.
  std::string uri() const;

 private:
  View view_;
  std::vector<float> nearness_;
  std::vector<uint8_t> pixels_;
};

}  // namespace bakewell
