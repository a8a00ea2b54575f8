#pragma once

#include <vector>

#include "geometry/roads/profile/outcome.h"
#include "geometry/roads/profile/window_solver.h"

namespace bakewell {

// Where holding the clusters has broken a limit or the ride, a window round the place is solved again with only its rim
// held. That goes in fixed rounds of ever wider windows. In a round, cells are refitted one colour after another, and
// are so large that the windows of one colour cannot overlap.

inline constexpr int refit_round_count = 3;

/// The cell that refits a trouble at that place.
Cell refit_cell_at(Vec2 place, int round);

/// Gives the stations that it has moved, and the troubles for the next round. The last round leaves none.
ProfileOutcome refit(const WindowSolver& solver, int round, std::vector<Trouble> troubles,
                     const Elevations& elevations);

}  // namespace bakewell
