#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/geometry.h"

// From how far each form of a cell is seen, and so how wrong it may be.

namespace bakewell {

/// One metre covers a pixel at this distance, on a screen of 1080 lines that spans 60 degrees from top to bottom.
inline constexpr double pixel_distance_m = 935;
/// A group has this many cells, or smaller groups, along its side.
inline constexpr int group_fan = 4;

inline double distance_hiding_m(double error_m) { return std::round(error_m * pixel_distance_m); }

/// Of a mesh that takes up that share of the screen's height.
inline double distance_at_screen_size_m(double size_m, double screen_size) {
  constexpr double screen_lines = 1080;
  return round_to(size_m * pixel_distance_m / (screen_size * screen_lines), 10);
}

/// One form of the ground.
struct Detail {
  double from_m = 0;  ///< It is shown from this distance, until the next takes over.
  double error_m = 0;
};

struct Viewing {
  double range_m = 750;   ///< A cell that is farther is shown as its proxy.
  double error_m = 0.15;  ///< Of the ground at level 0.

  Detail proxy() const { return {range_m, round_mm(std::max(range_m / pixel_distance_m, 2 * error_m))}; }

  /// Their errors rise in equal ratios, up to the proxy's.
  std::vector<Detail> ground_levels() const {
    const double ratio = std::cbrt(proxy().error_m / error_m);
    std::vector<Detail> levels{{0, error_m}};
    for (const double factor : {ratio, ratio * ratio}) {
      const double level_error_m = round_to(error_m * factor, 100);
      levels.push_back({std::round(range_m * level_error_m / proxy().error_m), level_error_m});
    }
    return levels;
  }

  /// Of a group of `span` by `span` cells. A span of 1 is a cell's own proxy.
  Detail group(int span, double cell_m) const {
    if (span == 1) return proxy();
    const Detail finer = group(span / group_fan, cell_m);
    const double from_m = std::round(std::max(2 * finer.from_m, 0.75 * span * cell_m));
    return {from_m, round_mm(finer.error_m * from_m / finer.from_m)};
  }
};

}  // namespace bakewell
