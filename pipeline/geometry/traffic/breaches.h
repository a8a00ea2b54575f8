#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/traffic/way_finder.h"

namespace bakewell {

/// A place at which a way that someone chose breaks the law.
struct Breach {
  enum class Kind { closed_road, barrier, banned_turn };
  Kind kind = Kind::closed_road;
  Vec2 at;
  std::string road;  ///< That it goes on to.
};

/// A leg on a closed road may run past either end.
std::optional<Breach> first_breach(const RoadSet& roads, const std::vector<WayLeg>& legs, TravelMode mode, bool closed);

}  // namespace bakewell
