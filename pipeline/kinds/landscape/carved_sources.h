#pragma once

#include "assets/build.h"
#include "kinds/landscape/carve_evidence.h"
#include "world/terrain.h"

namespace bakewell {

/// The names under which a tile's receipt keeps samples of its carve, and samples that the carve left alone.
inline constexpr const char* carved_points = "carved";
inline constexpr const char* untouched_points = "untouched";

/// The tiles whose sources are a carve that this output folder or this machine has seen, in whatever form it came back.
CarveEvidence find_carved_sources(Build& build, Terrain& terrain);
/// Warns of those, and of any that show it by themselves. The tiles must have been carved.
void report_carved_sources(Build& build, const CarveEvidence& evidence);

}  // namespace bakewell
