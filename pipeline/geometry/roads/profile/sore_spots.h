#pragma once

#include <map>
#include <vector>

#include "geometry/roads/profile/level_jobs.h"

// A dense grid of streets is one knot, which takes seconds to solve. What refuses a road lies within a block or two,
// and a window round that takes a twentieth as long.

namespace bakewell {

bool is_large_knot(const Stations& knot);

std::vector<Vec2> places_of(const Refusals& refusals);

/// Solves what lies of each large knot round each place, and refuses a road for each conflict that it finds.
Refusals try_sore_spots(const LevelJobs& jobs, const std::vector<Stations>& knots, const std::vector<Vec2>& spots,
                        double radius_m, const ForEach& for_each);

}  // namespace bakewell
