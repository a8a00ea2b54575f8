#pragma once

#include "geometry/raster/materials.h"

namespace bakewell {

enum class Pattern { grit, slabs, panels, grass };

/// Of a pattern's side.
inline constexpr double pattern_size_m = 6;

/// A light grey map that tiles, to be multiplied by a material's colour.
Thumbnail draw_pattern(Pattern pattern);

}  // namespace bakewell
