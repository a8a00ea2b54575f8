#pragma once

#include "geometry/roads/profile/outcome.h"
#include "geometry/roads/profile/window_solver.h"

namespace bakewell {

/// Settles a road between its junction clusters, which are held. It gives every station of the road, and refuses
/// nothing.
ProfileOutcome solve_open_road(const WindowSolver& solver, int road, const Elevations& clusters);

}  // namespace bakewell
