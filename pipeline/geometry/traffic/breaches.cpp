#include "geometry/traffic/breaches.h"

#include <algorithm>
#include <map>

namespace bakewell {
namespace {

// A leg that has less of a link only touches its hub.
constexpr double least_driven_m = 1.5;

/// In the order of driving.
std::vector<int> links_of(const LinkLaw& law, const WayLeg& leg) {
  const int flow = leg.to_m > leg.from_m ? 1 : -1;
  const double lap_m = law.roads[leg.road].plan.length_m();
  std::map<double, int> by_distance;
  for (int number = 0; number < count_of(law.map.links); ++number) {
    const Link& link = law.map.links[number];
    if (link.road != leg.road || link.flow() != flow) continue;
    for (const double shift_m : {-lap_m, 0.0, lap_m}) {
      const double start_m = flow * (link.from_m + shift_m - leg.from_m);
      const double driven_m =
          std::min(start_m + link.length_m(), flow * (leg.to_m - leg.from_m)) - std::max(start_m, 0.0);
      if (driven_m > std::min(least_driven_m, link.length_m() / 2)) by_distance[start_m] = number;
    }
  }
  std::vector<int> links;
  links.reserve(by_distance.size());
  for (const auto& [start_m, link] : by_distance) links.push_back(link);
  return links;
}

}  // namespace

std::optional<Breach> first_breach(const RoadSet& roads, const std::vector<WayLeg>& legs, TravelMode mode,
                                   bool closed) {
  using enum Breach::Kind;
  const LinkMap map = map_links(roads.roads, roads.intersections);
  const LinkLaw law(roads.roads, map);
  const Trails trails(law, mode);
  std::vector<int> links;
  for (const WayLeg& leg : legs) append(links, links_of(law, leg));
  if (closed && !links.empty()) links.push_back(links.front());
  std::optional<int> trail;
  for (const int link : links) {
    const auto breach = [&](Breach::Kind kind) {
      return Breach{kind, law.frame_on(link, 0).at, law.road_of(link).name};
    };
    if (!law.modes_on(link).has(mode)) return breach(closed_road);
    const int last = trails.last_link_of(trail.value_or(link));
    if (trail && !law.modes_turning(last, link).has(mode)) {
      if (!law.modes_entering(reverse_of(last)).has(mode))
        return Breach{barrier, law.frame_on(reverse_of(last), 0).at, law.road_of(last).name};
      return breach(law.modes_entering(link).has(mode) ? banned_turn : barrier);
    }
    trail = trail ? trails.after(*trail, link) : link;
    if (!trail) return breach(banned_turn);
  }
  return std::nullopt;
}

}  // namespace bakewell
