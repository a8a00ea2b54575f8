#pragma once

#include <functional>
#include <vector>

#include "geometry/planar/polygons.h"

namespace bakewell {

/// The carriageway that rounds one concave corner.
struct Fillet {
  Vec2 centre;
  double radius_m = 0;
  Line arc;
  Ring ring;  ///< Between the arc and the corner.

  /// The band behind the arc, whose width runs from one figure at its start to another at its end. The
  /// gaps leave out the part that is next to the arc.
  Ring band(double start_width_m, double end_width_m, double start_gap_m = 0, double end_gap_m = 0) const;
};

/// Rounds each concave corner of an outline with the largest circle that fits there, up to `most_radius_m` of it.
std::vector<Fillet> fillet_corners(const Area& outline, const std::function<double(Vec2)>& most_radius_m);

}  // namespace bakewell
