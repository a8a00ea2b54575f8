#pragma once

#include <string>

#include "kinds/road/settling/view.h"

namespace bakewell {

// The units that give one road its line, and find the ground under it.

void draw_road_unit(RoadView& view, const std::string& name);
void snap_road_unit(RoadView& view, const std::string& name);
void join_road_unit(RoadView& view, const std::string& name);
void fit_road_unit(RoadView& view, const std::string& name);
void survey_ground_unit(RoadView& view, const std::string& name);

}  // namespace bakewell
