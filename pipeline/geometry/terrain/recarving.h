#pragma once

#include "geometry/terrain/carve.h"

namespace bakewell {

/// Whether a source tile shows the very roads that have just been carved into it, with no record of an earlier build.
///
/// A carve leaves the ground parallel to a road out to a margin beyond its edge, and there breaks into a batter.
/// Natural ground, and even a survey of the real road, seldom does both just there.
bool was_carved_before(const HeightImage& source, const HeightImage& carved, const Layout& layout, Cell tile,
                       const RoadBed& bed, const CarveRules& rules);

}  // namespace bakewell
