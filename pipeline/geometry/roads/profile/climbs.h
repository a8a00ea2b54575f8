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

/// What the ground nearby asks of a station, if every road is to keep its type's gradient and lie on that ground.
struct Envelope {
  double floor_z = 0;    ///< That the high ground sets.
  double ceiling_z = 0;  ///< That the low ground sets. It is under the floor.

  /// The height that keeps every gradient and strays least from the ground, which is McShane's extension.
  double middle_z() const { return (floor_z + ceiling_z) / 2; }
  /// That the worst climb through the station needs at each of its ends.
  double cut_or_fill_m() const { return (floor_z - ceiling_z) / 2; }
};

/// For those of some stations that cannot just lie on the ground. Every window that asks gets much the same, so they
/// let windows agree.
std::map<int, Envelope> envelopes_of(const Network& network, const WindowSolver::GroundOf& ground_of,
                                     const Stations& stations);

/// The stations, counted from the start of a road, from which its ground falls faster than it may.
Stations possible_tops(const RoadPlan& plan, const RoadDesign& design, const std::vector<StationGround>& ground);

}  // namespace bakewell
