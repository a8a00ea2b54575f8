#pragma once

#include "assets/build.h"
#include "geometry/roads/plan/road.h"

namespace bakewell {

/// By the name of a road.
inline constexpr Index<RoadLock> locks_index{"locks of roads"};

/// Reads the file, if there is one, into the project's contents.
void load_locks(Project& project, Findings& mistakes);
void put_locks(Build& build);

void follow_locks(Graph& graph);
/// Once the roads are settled.
void judge_locks(Build& build);

}  // namespace bakewell
