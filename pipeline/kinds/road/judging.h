#pragma once

#include <vector>

#include "assets/build.h"
#include "geometry/roads/plan/road.h"

namespace bakewell {

void follow_roads_to_judge(Graph& graph);

/// Runs the stale units that report each refused road, and that hand the facts of each settled one to the rules.
void judge_roads(Build& build);

/// As they were drawn, in the order of their names. One whose points make no road has no plan.
std::vector<Road> refused_roads(Build& build);

/// Sorted.
Names names_of_refused_roads(const Build& build);

/// At a hole in the ground.
bool is_any_road_cut(const Build& build);

}  // namespace bakewell
