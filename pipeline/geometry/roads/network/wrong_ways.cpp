#include "geometry/roads/network/wrong_ways.h"

#include "geometry/roads/plan/joins.h"

namespace bakewell {

std::vector<WrongWay> find_wrong_ways(const Network& network) {
  constexpr double against_rad = radians(150);
  std::vector<WrongWay> found;
  for (const Intersection& intersection : network.intersections) {
    const Road& first = network.roads[intersection.first.road];
    const Road& second = network.roads[intersection.second.road];
    const bool is_merge =
        intersection.kind == Intersection::Kind::landing && first.design.type.merges && second.design.type.merges;
    const auto heading = [&](Touch touch) { return network.stations[network.station_at(touch)].frame.heading; };
    if (!first.design.one_way || !second.design.one_way ||
        !(is_merge || intersection.kind == Intersection::Kind::butt) ||
        std::abs(turn_rad(heading(intersection.first), heading(intersection.second))) < against_rad)
      continue;
    const bool first_leads = leads(first, second);
    found.push_back({first_leads ? intersection.second.road : intersection.first.road,
                     road_id((first_leads ? first : second).name), intersection.at});
  }
  return found;
}

}  // namespace bakewell
