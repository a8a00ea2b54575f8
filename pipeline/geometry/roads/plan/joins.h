#pragma once

#include <vector>

#include "geometry/roads/plan/intersections.h"

// Where one road carries on as another, and where two run together with no giving way.

namespace bakewell {

/// Whether traffic passes between two roads at speed, where they touch on those headings.
bool run_together(const Road& a, Vec2 a_heading, const Road& b, Vec2 b_heading);

/// Of two roads that run together, whether `a` is the one that keeps its lanes and its profile.
bool leads(const Road& a, const Road& b);

/// Marks the intersections at which a road carries on as another, flares the narrower of each such pair, and measures
/// how far each slip road lies in the lanes that it joins.
void join_roads(std::vector<Road>& roads, std::vector<Intersection>& intersections);

}  // namespace bakewell
