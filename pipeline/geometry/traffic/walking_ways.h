#pragma once

#include "geometry/traffic/way_drawer.h"

namespace bakewell {

/// A street this short may lie wholly inside a junction, so its footway is looked for beyond it.
inline constexpr double short_link_m = 30;
inline constexpr int most_links_passed = 12;

/// Draws each footway, the corners between them, and the crossings over each arm of a junction.
void draw_walking_ways(WayDrawer& drawer);

}  // namespace bakewell
