#pragma once

#include <array>
#include <vector>

#include "terrain/layout.h"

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
};

/// What the ground must make way for.
struct RoadBed {
  std::vector<BedFace> faces;
  std::vector<BedEdge> edges;
  std::vector<BedFace> decks;  ///< Bridges carve nothing, but no fill may bury one.
};

struct CarveRules {
  double formation_m = 0;
  double batter_percent = 0;
  double cut_or_fill_m = 0;

  /// No sample farther than this from a road's outline is touched.
  double reach_m(double spacing_m) const;
};

/// Cuts and fills a tile to the formation level, and batters out to natural ground. Where roads disagree the lower
/// wins. Each sample depends only on its own place and height, so tiles that shared an edge still do.
HeightImage carve_tile(const HeightImage& source, const Layout& layout, Cell tile, const RoadBed& bed,
                       const CarveRules& rules);

}  // namespace bakewell
