#pragma once

#include <vector>

#include "geometry/terrain/layout.h"

// Joins surveys that lie on different grids, so that the ground has no step where one ends.

namespace bakewell {

/// Carries the ground on at its own slope, by odd reflection, for `reach` samples into each void. A filter then gives
/// a plane as a plane right up to the edge, where with half of its samples it would bend it.
void extend_into_voids(HeightImage& image, int reach);

/// One or more surveys on a tile's samples.
struct SurveyLayer {
  static constexpr int no_ground = -2;
  static constexpr int filled_void = -1;

  HeightImage heights;      ///< They go on a little beyond its ground.
  std::vector<int> source;  ///< For each sample, the number of the raster that gave it, or one of the two above.

  bool covers(size_t sample) const { return source[sample] != no_ground; }
};

/// Delta surface fill (Grohman, Kroenung and Strebeck, 2006): `over` is kept as it is, and its difference from `under`
/// is carried outward and fades to nothing in `band` samples. Surveyed ground is never covered by a filled void.
void lay_over(SurveyLayer& under, SurveyLayer over, int band);

}  // namespace bakewell
