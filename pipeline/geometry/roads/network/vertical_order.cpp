#include "geometry/roads/network/vertical_order.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace bakewell {
namespace {

constexpr double overpass_search_m = 80;
constexpr double portal_reach_m = 30;

bool is_portal(const Network& network, int station) {
  if (!network.road_of(station).design.is_tunnel()) return false;
  bool meets_open_road = false;
  network.for_each_intersection(station, [&](const NamedIntersection& intersection,
                                             const NamedIntersection::Side& other) {
    meets_open_road |= intersection.is_at_grade() && !network.road(network.number_of(other.road)).design.is_tunnel();
  });
  return meets_open_road;
}

}  // namespace

VerticalOrder::VerticalOrder(const Network& network, int road) : network_(network) {
  const Span whole = network.whole(road);
  Stations own(static_cast<size_t>(whole.last - whole.first + 1));
  std::iota(own.begin(), own.end(), whole.first);
  std::set<std::pair<int, int>> overpasses;
  // A little farther, as a path's length may differ in its last digit from one end to the other.
  for (const auto& entry : distances_from(network, own, overpass_search_m + 1, Across::intersections)) {
    network.for_each_intersection(entry.first, [&](const NamedIntersection& intersection, const auto& /*other*/) {
      if (!intersection.is_at_grade())
        overpasses.emplace(network.station_at(intersection.first), network.station_at(intersection.second));
    });
  }
  int number = 0;
  for (const auto& [upper, lower] : overpasses) {
    const Distances from_upper = distances_from(network, {upper}, overpass_search_m, Across::intersections);
    const Distances from_lower = distances_from(network, {lower}, overpass_search_m, Across::intersections);
    assign(number, true, from_upper, from_lower);
    assign(number++, false, from_lower, from_upper);
  }
}

bool VerticalOrder::is_above(int a, int b) {
  // A road may run along the top of a tunnel and never cross it.
  const bool only_b_is_tunnel = network_.road_of(b).design.is_tunnel() && !network_.road_of(a).design.is_tunnel();
  if (only_b_is_tunnel && !(is_near_portal(a) && is_near_portal(b))) return true;
  if (!sides_.contains(a) || !sides_.contains(b)) return false;
  return std::any_of(sides_.at(a).begin(), sides_.at(a).end(), [&](const auto& side) {
    return side.second && contains(sides_.at(b), std::pair(side.first, false));
  });
}

void VerticalOrder::assign(int overpass, bool is_upper, const Distances& own, const Distances& other) {
  // Half way along a ramp between the two, a station belongs to neither.
  constexpr double lead_m = 20;
  for (const auto& [station, distance_m] : own) {
    if (!other.contains(station) || other.at(station) > distance_m + lead_m)
      sides_[station].emplace_back(overpass, is_upper);
  }
}

bool VerticalOrder::is_near_portal(int station) {
  const auto [entry, is_new] = is_near_portal_.try_emplace(station);
  if (!is_new) return entry->second;
  const Distances near = distances_from(network_, {station}, portal_reach_m, Across::intersections);
  return entry->second =
             std::any_of(near.begin(), near.end(), [&](const auto& other) { return is_portal(network_, other.first); });
}

}  // namespace bakewell
