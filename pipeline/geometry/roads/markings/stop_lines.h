#pragma once

#include "geometry/roads/markings/markings.h"

namespace bakewell {

/// Across the lanes that come into a junction, wherever they have a place to stop.
Marks paint_stop_lines(const Road& road, const Passage& passage, const MarkingRules& rules);

/// The two ends of the line across all the lanes of one flow, from the kerb inwards.
std::array<Vec2, 2> line_across_lanes(const Road& road, int flow, double chainage_m);

}  // namespace bakewell
