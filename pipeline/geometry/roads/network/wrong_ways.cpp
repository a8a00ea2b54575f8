#include "geometry/roads/network/wrong_ways.h"

#include <cmath>

#include "geometry/roads/plan/joins.h"

namespace bakewell {

std::vector<WrongWay> find_wrong_ways(const Network& network, int road) {
  constexpr double against_rad = radians(150);
  std::vector<WrongWay> found;
  if (!network.road(road).design.one_way) return found;
  for (const NamedIntersection& intersection : network.intersections(road)) {
    const int a = network.station_at(intersection.first);
    const int b = network.station_at(intersection.second);
    const Road& first = network.road_of(a);
    const Road& second = network.road_of(b);
    const bool is_merge =
        intersection.kind == Intersection::Kind::landing && first.design.type.merges && second.design.type.merges;
    if (!first.design.one_way || !second.design.one_way || !(is_merge || intersection.kind == Intersection::Kind::butt))
      continue;
    if (std::abs(turn_rad(network.frame(a).heading, network.frame(b).heading)) < against_rad) continue;
    const auto [leader, lesser] = leads(first, second) ? std::pair(a, b) : std::pair(b, a);
    if (network.road_at(lesser) == road) found.push_back({road_id(network.road_of(leader).name), intersection.at});
  }
  return found;
}

}  // namespace bakewell
