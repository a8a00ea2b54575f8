#pragma once

#include "geometry/exports/way_drawer.h"

namespace bakewell {

/// Draws each footway, the corners between them, and the crossings over each arm of a junction.
void draw_walking_ways(WayDrawer& drawer);

}  // namespace bakewell
