#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geometry/terrain/layout.h"

namespace bakewell {

/// A triangle of a road's surface, without the height of its kerb.
struct BedFace {
  std::array<Vec3, 3> corners;
  Vec2 slope;  ///< Of the smooth surface. A sliver's own plane can be wild.
};

/// A length of a road's outline, with the road on its right.
struct BedEdge {
  Vec3 from;
  Vec3 to;
  Vec2 slope;
  double cut_or_fill_m = 0;  ///< That its road is allowed.
};

/// What the ground must make way for.
struct RoadBed {
  std::vector<BedFace> faces;
  std::vector<BedEdge> edges;
  std::vector<BedFace> decks;    ///< Bridges carve nothing, but no fill may bury one.
  std::vector<BedEdge> portals;  ///< Each has a tunnel on its right. The cutting before it stops there.
};

struct CarveRules {
  double formation_m = 0;
  double batter_percent = 0;
  double cut_or_fill_m = 0;  ///< A road that is allowed less carves as far as one that is allowed this.

  /// No sample farther than this from the outline of a road that is allowed that much is touched.
  double reach_m(double spacing_m, double own_cut_or_fill_m) const;
};

/// Cuts and fills a square of samples to the formation level, and batters out to natural ground. Where roads disagree
/// the lower wins. Each sample depends only on its own place and height, so squares that shared an edge still do.
/// `first` is its first sample, among the landscape's.
HeightImage carve_square(const HeightImage& source, const Layout& layout, Cell first, const RoadBed& bed,
                         const CarveRules& rules);

/// A few samples by which a carved tile can be known again.
struct CarveWitnesses {
  std::vector<Vec3> carved;  ///< Under a road, and well away from the source's height.
  std::vector<Vec3> untouched;

  /// Keeps a few, evenly spread.
  void thin();
};

CarveWitnesses pick_witnesses(const HeightImage& source, const HeightImage& carved, const Layout& layout, Cell first,
                              const RoadBed& bed);

/// For each sample of a rectangle, 255 where a road covers it or one of its cells, and else 0. Bridges cover nothing.
std::vector<uint8_t> mask_roads(const Layout& layout, Cell first, Cell size, const RoadBed& bed);
/// The same for the samples in or on the edge of any of those areas.
std::vector<uint8_t> mask_areas(const Layout& layout, Cell first, Cell size, const std::vector<Box>& areas);

}  // namespace bakewell
