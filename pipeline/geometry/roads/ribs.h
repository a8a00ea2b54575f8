#pragma once

#include <vector>

#include "geometry/roads/road.h"

// Questions about the line through a run of ribs.

namespace bakewell {

/// The rib at that chainage. Beyond either end the line runs straight on.
Rib rib_at(const Ribs& ribs, double chainage_m);

/// The number of the first rib that is at that chainage or beyond it, or else of the last.
size_t rib_from(const Ribs& ribs, double chainage_m);

/// The points, about half a metre apart, of a curve that leaves one place and reaches another on those headings.
/// The two places themselves are not among them.
std::vector<Vec2> curve_between(Vec2 from, Vec2 from_heading, Vec2 to, Vec2 to_heading);

/// The place on a centreline that is nearest to a point.
struct Foot {
  double chainage_m = 0;
  double distance_m = infinity;
};

Foot foot_on_segment(const Ribs& ribs, int segment, Vec2 point);
/// Looks only at the segments that touch that range of chainage.
Foot nearest_foot(const Ribs& ribs, Vec2 point, double from_m = -infinity, double to_m = infinity);

/// Metres to the right of the centreline, and metres along it, of a point whose foot is near that chainage.
Vec2 across_and_along(const Ribs& ribs, Vec2 point, double near_m);

/// The mean curvature over a length of road that is centred there, in radians a metre; positive to the right.
double curvature_at(const Ribs& ribs, double chainage_m, double over_m);

/// Whether the inner edge of a profile of that half width stalls or runs backwards between two ribs.
bool folds(const Rib& from, const Rib& to, double half_width_m);

}  // namespace bakewell
