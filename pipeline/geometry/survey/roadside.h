#pragma once

#include <optional>
#include <vector>

#include "geometry/structures/form.h"
#include "geometry/survey/survey.h"

namespace bakewell {

/// How props stand along a road.
struct RoadsideSpacing {
  double every_m = 0;
  std::array<bool, 2> sides{true, true};  ///< By hand.
  double offset_m = 0.5;                  ///< From the edge of the carriageway.
};

/// Where one prop stands.
struct Seat {
  Vec2 at;
  std::optional<Surface> surface;     ///< Nothing if there is no ground.
  std::optional<double> heading_deg;  ///< From east, towards south.
};

/// The road's own props, on its own level and facing it. None stands in a junction's mouth, on a crossing, against a
/// footing, or off the side of a bridge.
std::vector<Seat> seat_along(const RoadPlan& plan, Structure structure, const std::vector<double>& centre_z,
                             const RoadsideSpacing& spacing, const std::vector<Footing>& footings, Survey& survey);

}  // namespace bakewell
