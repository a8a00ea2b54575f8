#pragma once

#include "geometry/roads/profile/outcome.h"
#include "geometry/roads/profile/window_solver.h"

namespace bakewell {

// Junction clusters are solved in square parts, one colour after another, and a part holds what earlier colours have
// settled. That is one sweep of the multiplicative Schwarz method. No solve grows with the town, however dense it is.

/// The part that settles a station of a cluster.
Cell part_at(Vec2 place);

/// Settles the stations of one part. `earlier` is asked only for the cluster stations of earlier colours.
ProfileOutcome solve_cluster_part(const WindowSolver& solver, const Stations& own, const Elevations& earlier);

}  // namespace bakewell
