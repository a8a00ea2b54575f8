#include "geometry/traffic/right_of_way.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace bakewell {
namespace {

bool paths_cross(const Line& a, const Line& b) {
  const Box bounds = box_round(b);
  for (size_t i = 1; i < a.size(); ++i) {
    if (!box_of(a[i - 1], a[i]).overlaps(bounds)) continue;
    for (size_t k = 1; k < b.size(); ++k) {
      if (cross_segments(a[i - 1], a[i], b[k - 1], b[k]).found) return true;
    }
  }
  return false;
}

bool are_in_conflict(const DrawnMovement& a, const DrawnMovement& b) {
  const HubTurn& a_first = a.movement.steps.front();
  const HubTurn& b_first = b.movement.steps.front();
  if (a_first.from_link == b_first.from_link && a_first.from_lane == b_first.from_lane) return false;
  for (const HubTurn& own : a.movement.steps) {
    for (const HubTurn& other : b.movement.steps) {
      if (own.to_link == other.to_link && own.to_lane == other.to_lane) return true;
    }
  }
  // Trains share their track with those that come the other way, all along it. That is for the game's block signals.
  const bool are_opposed =
      a_first.to_link == reverse_of(b_first.from_link) || b_first.to_link == reverse_of(a_first.from_link);
  return !(a.movement.modes.has(TravelMode::rail) && are_opposed) && paths_cross(a.path, b.path);
}

/// The less goes first. One that crosses a narrow comes after all that only turn there.
auto precedence_of(const LinkLaw& law, const DrawnMovement& drawn) {
  const HubTurn& first = drawn.movement.steps.front();
  const Approach& approach = drawn.approach;
  const Road& road = law.road_of(first.from_link);
  HubTurn::Way way = first.way;
  for (const HubTurn& step : drawn.movement.steps) way = std::max(way, step.way);
  return std::tuple(!road.is_railway(), approach.control != Control::none, !approach.is_major,
                    approach.is_major ? drawn.movement.steps.size() : 0, approach.is_major ? 0 : road.design.type.rank,
                    way, road.design.type.rank, std::abs(first.to_lane - first.from_lane), first.from_link,
                    first.from_lane);
}

}  // namespace

bool gives_way(const LinkLaw& law, const DrawnMovement& own, const DrawnMovement& other) {
  const bool are_signalled = own.approach.control == Control::signal && other.approach.control == Control::signal;
  if (are_signalled && own.movement.steps.front().from_link != other.movement.steps.front().from_link) return false;
  return precedence_of(law, other) < precedence_of(law, own) && are_in_conflict(own, other);
}

}  // namespace bakewell
