#pragma once

#include <string>

#include "geometry/roads/markings/markings.h"
#include "kinds/road/settling/view.h"

namespace bakewell {

// The units that come after the last round.

/// Gives a road or a junction its pieces, by its id, and puts it in the world.
void make_surface_unit(RoadView& view, const std::string& id);

void paint_road_unit(RoadView& view, const std::string& name);

/// All that the roads have painted on a road or a junction.
Marks marks_on(Build& build, const AssetId& id);

}  // namespace bakewell
