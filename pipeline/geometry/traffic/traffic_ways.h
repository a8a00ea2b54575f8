#pragma once

#include "geometry/traffic/way_drawer.h"

namespace bakewell {

/// Draws each lane, the changes between neighbouring lanes, and the turns at each hub.
void draw_traffic_ways(WayDrawer& drawer, double sideways_m_s2);

}  // namespace bakewell
