#pragma once

#include "geometry/roads/profile/window_solver.h"

namespace bakewell {

/// Refuses the bridge, or else the tunnel, wherever that road passes over another by less than the least headroom.
/// Trial solves find the change of limits that would make room.
Refusals refuse_low_crossings(const WindowSolver& solver, int road, const Elevations& elevations);

}  // namespace bakewell
