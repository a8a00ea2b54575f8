#include "geometry/roads/network/vertical_order.h"

#include <algorithm>

namespace bakewell {
namespace {

constexpr double overpass_search_m = 80;
constexpr double portal_reach_m = 30;

}  // namespace

VerticalOrder::VerticalOrder(const Network& network) : network_(network), storeys_(network.stations.size()) {
  std::vector<std::vector<int>> links(network.stations.size());
  for (const Intersection& intersection : network.intersections) {
    if (intersection.kind == Intersection::Kind::overpass) continue;
    links[network.station_at(intersection.first)].push_back(network.station_at(intersection.second));
    links[network.station_at(intersection.second)].push_back(network.station_at(intersection.first));
  }
  for (int number = 0; number < count_of(network.intersections); ++number) {
    const Intersection& intersection = network.intersections[number];
    if (intersection.kind != Intersection::Kind::overpass) continue;
    const auto upper = distances_from(network, {network.station_at(intersection.first)}, overpass_search_m, links);
    const auto lower = distances_from(network, {network.station_at(intersection.second)}, overpass_search_m, links);
    assign(number, true, upper, lower);
    assign(number, false, lower, upper);
  }
  std::vector<int> portals;
  for (int station = 0; station < count_of(links); ++station) {
    const auto is_open = [&](int other) { return !network.road_of(other).design.is_tunnel(); };
    if (!is_open(station) && std::any_of(links[station].begin(), links[station].end(), is_open))
      portals.push_back(station);
  }
  near_portals_ = distances_from(network, portals, portal_reach_m, links);
}

bool VerticalOrder::is_above(int a, int b) const {
  // A road may run along the top of a tunnel and never cross it.
  if (network_.road_of(b).design.is_tunnel() && !network_.road_of(a).design.is_tunnel() &&
      !(near_portals_.contains(a) && near_portals_.contains(b)))
    return true;
  return std::any_of(storeys_[a].begin(), storeys_[a].end(), [&](const auto& storey) {
    return storey.second && contains(storeys_[b], std::pair(storey.first, false));
  });
}

void VerticalOrder::assign(int overpass, bool upper, const std::map<int, double>& own,
                           const std::map<int, double>& other) {
  // Half way along a ramp between the two, a station belongs to neither.
  constexpr double lead_m = 20;
  for (const auto& [station, distance_m] : own) {
    if (!other.contains(station) || other.at(station) > distance_m + lead_m)
      storeys_[station].emplace_back(overpass, upper);
  }
}

}  // namespace bakewell
