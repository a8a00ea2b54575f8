#include "geometry/roads/wrong_ways.h"

#include "geometry/roads/joins.h"

namespace bakewell {

std::vector<WrongWay> find_wrong_ways(const Network& network) {
  constexpr double against_rad = radians(150);
  std::vector<WrongWay> found;
  for (const Meeting& meeting : network.meetings) {
    const Road& first = network.roads[meeting.first.road];
    const Road& second = network.roads[meeting.second.road];
    const bool is_merge =
        meeting.kind == Meeting::Kind::landing && first.design.type.merges && second.design.type.merges;
    const auto heading = [&](Touch touch) { return network.stations[network.station_at(touch)].rib.heading; };
    if (!first.design.one_way || !second.design.one_way || !(is_merge || meeting.kind == Meeting::Kind::butt) ||
        std::abs(turn_rad(heading(meeting.first), heading(meeting.second))) < against_rad)
      continue;
    const bool first_leads = leads(first, second);
    found.push_back({first_leads ? meeting.second.road : meeting.first.road,
                     road_id((first_leads ? first : second).name), meeting.at});
  }
  return found;
}

}  // namespace bakewell
