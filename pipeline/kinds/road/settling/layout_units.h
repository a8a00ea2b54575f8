#pragma once

#include <string>

#include "kinds/road/settling/view.h"

namespace bakewell {

// The units that find how one road lies among the others in plan.

void find_neighbours_unit(RoadView& view, const std::string& name);
/// Makes the junctions that the road leads.
void make_junctions_unit(RoadView& view, const std::string& name);
void lay_out_road_unit(RoadView& view, const std::string& name);
/// Refuses a bridge that passes over a road whose surface it shares.
void untangle_bridge_unit(RoadView& view, const std::string& name);

}  // namespace bakewell
