#pragma once

#include "assets/build.h"

namespace bakewell {

void follow_settling_indexes(Graph& graph);

/// Runs the stale units that join, lay out and solve the roads, until the last round has refused none.
void settle_roads(Build& build);

/// Runs the stale units that give the settled roads and junctions their surfaces and their paint.
void surface_roads(Build& build);

}  // namespace bakewell
