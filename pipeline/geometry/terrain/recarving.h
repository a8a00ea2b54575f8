#pragma once

#include "geometry/terrain/carve.h"

namespace bakewell {

/// Blocks of samples that roads' edges run through.
struct CarvedBlocks {
  int judged = 0;
  int carved = 0;

  /// Whether enough of a tile's are.
  bool show_a_carve() const;
};

/// Whether a source tile shows the very roads that have just been carved into it, with no record of an earlier build.
///
/// A carve leaves the ground parallel to a road out to a margin beyond its edge, and there breaks into a batter.
/// Natural ground, and even a survey of the real road, seldom does both just there.
CarvedBlocks count_carved_blocks(const HeightImage& source, const HeightImage& carved, const Layout& layout, Cell first,
                                 const RoadBed& bed, const CarveRules& rules);

}  // namespace bakewell
