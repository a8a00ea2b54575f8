#pragma once

#include "assets/build.h"
#include "kinds/landscape/carve_evidence.h"
#include "world/terrain.h"

namespace bakewell {

/// The names under which a tile's receipt keeps samples of its carve, and samples that the carve left alone.
inline constexpr const char* carved_points = "carved";
inline constexpr const char* untouched_points = "untouched";

/// Warns of source terrain that is an earlier build's carve, in whatever form it has come back. Returns the evidence.
CarveEvidence check_carved_sources(Build& build, Terrain& terrain);

}  // namespace bakewell
