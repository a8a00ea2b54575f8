#pragma once

#include <string>

#include "kinds/road/settling/view.h"

namespace bakewell {

// The units that give the roads their heights. docs/road-profile.md says why there is each.

/// For the layered key of a part, like the next.
void judge_climbs_unit(RoadView& view, const std::string& key);
void solve_clusters_unit(RoadView& view, const std::string& key);
void solve_open_road_unit(RoadView& view, const std::string& name);
/// For the layered key of a cell. The layers go through the colours, round by round.
void refit_unit(RoadView& view, const std::string& key);
void judge_headroom_unit(RoadView& view, const std::string& name);

}  // namespace bakewell
