#pragma once

#include <functional>

#include "geometry/roads/profile/window_solver.h"

namespace bakewell {

// Most conflicts on a hillside need no solve to be found. Two places that are joined by road can differ in height by no
// more than the gradient limits allow along the way, and each must lie within its cut or fill of the ground. Those are
// difference constraints, so a search for shortest paths shows whether they can all be kept.

/// Refuses roads until no path that starts at one of `tops` falls faster than its roads may. For each such path, the
/// worst first, it refuses the steepest of the least important roads. Roads that are `gone` carry no path.
Refusals refuse_impossible_climbs(const Network& network, const WindowSolver::GroundOf& ground_of, const Stations& tops,
                                  const std::function<bool(int road)>& is_gone);

/// Heights that keep every gradient limit and stray least from the ground, for those of some stations at which that is
/// not the ground itself. They are half way between the highest floor and the lowest ceiling that any place within
/// `reach_m` sets, which is McShane's extension. Every window that asks gets much the same, so they let windows agree.
std::map<int, double> guide_heights(const Network& network, const WindowSolver::GroundOf& ground_of,
                                    const Stations& stations, double reach_m);

/// The stations, counted from the start of a road, from which its ground falls faster than it may.
Stations possible_tops(const RoadPlan& plan, const RoadDesign& design, const std::vector<StationGround>& ground);

}  // namespace bakewell
