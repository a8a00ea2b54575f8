#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>
#include "geometry/lods/paint.h"
#include "geometry/raster/view.h"

namespace bakewell {

/// What is seen at one pixel.
struct Sighting {
  enum class Cover : uint8_t { nothing, solid, card, glass };

  Cover cover = Cover::nothing;
  std::array<uint8_t, 3> colour{};  ///< In sRGB.
  std::array<int8_t, 3> normal{};   ///< 127 long.

  bool is_empty() const { return cover == Cover::nothing; }

  /// In the channel that differs most.
  int colour_gap(const Sighting& other) const {
    return std::max({std::abs(colour[0] - other.colour[0]), std::abs(colour[1] - other.colour[1]),
                     std::abs(colour[2] - other.colour[2])});
  }
  bool has_paint_of(const Sighting& other) const {
    return !is_empty() && colour_gap(other) <= static_cast<int>(colour_tolerance);
  }
  bool has_shading_of(const Sighting& other) const {
    constexpr auto cosine_of_30_degrees = static_cast<int>(0.866 * 127 * 127);
    return normal[0] * other.normal[0] + normal[1] * other.normal[1] + normal[2] * other.normal[2] >=
           cosine_of_30_degrees;
  }
};

/// A shape as a game would draw it from one side, before any light falls on it.
struct Snapshot {
  /// With `has_cards`, what is cut out counts as a card.
  Snapshot(const Shape& shape, const View& from, const Materials& materials, bool has_cards);

  /// From a pixel to the eight round it.
  std::array<int, 8> neighbours() const {
    return {-row_length - 1, -row_length, -row_length + 1, -1, 1, row_length - 1, row_length, row_length + 1};
  }

  /// Whether `test` holds for a pixel, or for any of the eight round it.
  template <class Test>
  bool any_near(int pixel, const Test& test) const {
    const auto steps = neighbours();
    return test(pixels[pixel]) ||
           std::any_of(steps.begin(), steps.end(), [&](int step) { return test(pixels[pixel + step]); });
  }

  /// It holds what those pixels show. They must be covered.
  Sphere sphere_round(const std::vector<int>& region) const;

  View view;
  int row_length;
  std::vector<Sighting> pixels;  ///< Row by row, within a frame of empty ones.
  std::vector<int> covered;      ///< Those that are not empty, in order.
  std::vector<float> nearness;   ///< Of each of those.
};

}  // namespace bakewell
