#pragma once

#include <functional>
#include <vector>

#include "geometry/roads/surface/paving.h"

namespace bakewell {

/// Takes off the outermost faces of slope that have next to no width. They would stand upright, and the edge behind
/// them would get no skirt.
void peel_slivers_of_slope(PavedPlan& paved, const std::function<bool(int)>& is_cut);

/// For each point of a patch, how far a slope lies above the surface there. A slope starts from the lowest paving that
/// it meets. One that has no foot, between two roads, is a level reservation. `is_cut` tells the edges at which the
/// patch runs on as a ribbon.
std::vector<double> find_slope_lifts(const PavedPlan& paved, const EdgeSizes& sizes,
                                     const std::function<bool(int)>& is_cut);

}  // namespace bakewell
