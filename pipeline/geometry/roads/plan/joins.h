#pragma once

#include <vector>

#include "geometry/roads/plan/intersections.h"

// Where one road carries on as another, and where two run together with no giving way.

namespace bakewell {

/// Whether traffic passes between two roads at speed, where they touch on those headings.
bool run_together(const Road& a, Vec2 a_heading, const Road& b, Vec2 b_heading);

/// Of two roads that run together, whether `a` is the one that keeps its lanes and its profile.
bool leads(const Road& a, const Road& b);

struct JoinedRoad {
  Road road;
  std::vector<NamedIntersection> intersections;
};

/// Finds a road's intersections, and marks those at which it carries on as another road. It is flared where that one
/// is wider, and a slip road learns how far it lies in the lanes that it joins.
///
/// `roads` are snapped and sorted by name, and hold all that come near it.
JoinedRoad join_road(std::vector<Road> roads, int road);

}  // namespace bakewell
