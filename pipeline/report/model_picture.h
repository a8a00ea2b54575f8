#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>
#include "geometry/raster/rasteriser.h"

namespace bakewell {

/// A small shaded picture of shapes, for the page.
class ModelPicture {
 public:
  using Colour = std::array<uint8_t, 3>;

  /// It frames `bounds` from the front, a little above and to one side, or from just opposite.
  ModelPicture(const Bounds& bounds, int side_pixels, bool from_behind = false);

  /// As a game draws it: with its colour maps, cut-outs and normals.
  void draw(const Shape& shape, const Materials& materials);
  /// In one colour of sRGB, with both sides of every face.
  void draw(const Shape& shape, const Colour& colour);
  /// A red dot, unless what has been drawn hides that place.
  void mark(const glm::vec3& place);

  std::string png() const;

 private:
  /// `colour_of` gives sRGB from 0 to 255.
  void shade(const Shape& shape, const Rasteriser& drawn, const std::function<glm::vec3(const Fragment&)>& colour_of);

  View view_;
  std::vector<float> nearness_;
  std::vector<uint8_t> pixels_;
};

}  // namespace bakewell
