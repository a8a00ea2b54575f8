#pragma once

#include "geometry/exports/way_drawer.h"

namespace bakewell {

/// Draws each lane, the changes between neighbouring lanes, and the turns at each hub.
void draw_traffic_ways(WayDrawer& drawer, bool drive_on_right);

}  // namespace bakewell
