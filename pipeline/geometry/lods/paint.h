#pragma once

#include <vector>
#include "geometry/raster/materials.h"

// What is painted on a part, in the terms in which the simplifier weighs it.

namespace bakewell {

/// Colours that differ by more than this in any channel of sRGB, out of 255, are told apart at a glance.
inline constexpr float colour_tolerance = 40;

/// Colours are in units of `colour_tolerance`.
struct VertexPaint {
  glm::vec3 colour;  ///< As it is seen.
  glm::vec3 tint;    ///< What its vertex colour alone adds to that.
  glm::vec2 uv;
  float alpha = 0;  ///< Of its vertex colour, by which games blend and fade.
};

/// About 1 for two colours that are just told apart.
inline float squared_colour_gap(const glm::vec3& gap) { return glm::dot(gap, gap) / 2; }

/// How busy a texture is round a vertex, and so how much it shows when its UVs slide. Each sum is weighted by area.
struct Contrast {
  float area = 0;
  glm::vec2 squared_slopes;  ///< Of the colour, along U and V.
  glm::vec3 colour;
  float squared_colour = 0;

  void add(const Contrast& other, float share = 1);
  /// The mean `squared_colour_gap` between two places that are far apart.
  float most_gap() const { return 2 * std::max(0.0F, squared_colour / area - squared_colour_gap(colour / area)); }
};

/// Adds to each list an entry for each of the part's vertices. Areas are in squares of `unit_m`.
void sample_paint(const PlacedPart& placed, const Materials& materials, float unit_m, std::vector<VertexPaint>& paints,
                  std::vector<Contrast>& contrasts);

}  // namespace bakewell
