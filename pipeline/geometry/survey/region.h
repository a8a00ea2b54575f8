#pragma once

#include <vector>

#include "geometry/survey/survey.h"

namespace bakewell {

/// The ground that a bake depends on.
struct Region {
  Box box;
  std::vector<Vec2> corridor;  ///< If there is one, only the ground within `half_width_m` of it counts.
  double half_width_m = 0;
  double spacing_m = 1;

  int columns() const { return floor_int((box.high.x - box.low.x) / spacing_m + 1e-9) + 1; }
  int rows() const { return floor_int((box.high.y - box.low.y) / spacing_m + 1e-9) + 1; }
};

/// Stamps and receipts say where a region's ground moved in squares of this size.
inline constexpr double region_cell_m = 64;
/// One such square, hashed from its heights as whole millimetres. Stamps hold these, so the hash can never change.
inline constexpr ReadKind ground_read("ground");

struct RegionHeights {
  std::vector<float> z;  ///< Row by row; NaN where there is no ground, or outside the corridor.
  /// A `ground_read` for each square.
  std::vector<Read> cells;
  AssetIds owners;
};

/// The rows at which each band of squares starts, and then the count of rows.
std::vector<int> band_starts(const Region& region);

/// Of the rows of one band.
RegionHeights survey_band(const Region& region, int first_row, int end_row, Survey& survey);

RegionHeights join_bands(const std::vector<RegionHeights>& bands);

}  // namespace bakewell
