#pragma once

#include <vector>

#include "core/groups.h"
#include "geometry/roads/plan/road.h"

namespace bakewell {

/// A place on a road, which is named by its index.
struct Touch {
  int road = 0;
  double chainage_m = 0;
};

/// Two roads, or two parts of one, whose centrelines come together.
struct Intersection {
  enum class Kind {
    butt,      ///< Two ends nearly in line, and nothing else; or a closed road's own seam.
    ends,      ///< Two ends otherwise.
    landing,   ///< The first road's end, on the second.
    crossing,  ///< At grade.
    overpass,  ///< The first road is the upper.
  };
  Kind kind = Kind::crossing;
  Touch first;
  Touch second;
  Vec2 at;
  bool runs_on = false;  ///< The one carries on as the other, whatever else meets them there.
};

std::vector<Intersection> find_intersections(const std::vector<Road>& roads, const ForEach& for_each = in_turn);

/// Ends this close are joined as they are.
inline constexpr double joined_ends_m = 1.0;
/// Two ends that turn by less than this run on into each other.
inline constexpr double butt_turn_rad = radians(30);

}  // namespace bakewell
