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

/// The same, as it is kept with each of its two roads.
struct NamedIntersection {
  struct Side {
    std::string road;
    double chainage_m = 0;

    friend auto operator<=>(const Side&, const Side&) = default;
  };

  Intersection::Kind kind = Intersection::Kind::crossing;
  Side first;
  Side second;
  Vec2 at;
  bool runs_on = false;

  bool is_at_grade() const { return kind != Intersection::Kind::overpass; }
  bool is_same_as(const NamedIntersection& other) const { return first == other.first && second == other.second; }
};

/// Those of one road, and those between any two ends. `roads` are sorted by name, and hold all that come near it.
/// The other road of an intersection finds exactly the same figures.
std::vector<Intersection> find_intersections(const std::vector<Road>& roads, int road);

/// Ends this close are joined as they are.
inline constexpr double joined_ends_m = 1.0;
/// Two ends that turn by less than this run on into each other.
inline constexpr double butt_turn_rad = radians(30);

}  // namespace bakewell
