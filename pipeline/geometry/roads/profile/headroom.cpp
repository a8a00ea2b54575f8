#include "geometry/roads/profile/headroom.h"

#include <algorithm>
#include <map>

#include "geometry/roads/network/overlaps.h"

namespace bakewell {
namespace {

// Of its limit, which leaves room for the vertical curves.
constexpr double entrance_gradient_share = 0.6;

double full_depth_m(const RoadLimits& limits) { return limits.headroom_m + limits.skirt_m; }

}  // namespace

std::vector<Headroom> measure_headroom(const Network& network, int road, const Elevations& elevations,
                                       const RoadLimits& limits) {
  std::map<std::string, Headroom> by_roads;
  for (const GradeSeparation& separation : separations_under(network, network.whole(road))) {
    const Station upper = network.station(separation.upper);
    const Station lower = network.station(separation.lower);
    const auto tilt_m = [&](int i, double offset_m) { return std::abs(elevations(i).crossfall) * offset_m; };
    const double gap_m = elevations(separation.upper).z - tilt_m(separation.upper, upper.frame.outer_m()) -
                         upper.camber_drop_m(infinity) - elevations(separation.lower).z;
    const int lower_road = network.road_at(separation.lower);
    Headroom& headroom = by_roads.try_emplace(network.road(lower_road).name, Headroom{road, lower_road}).first->second;
    const double surface_gap_m = gap_m - tilt_m(separation.lower, lower.frame.outer_m()) - limits.kerb_height_m;
    if (surface_gap_m < headroom.surface_gap_m) {
      headroom.upper_station = separation.upper;
      headroom.at = upper.frame.at;
      headroom.surface_gap_m = surface_gap_m;
    }
    if (separation.over_carriageway) headroom.clear_m = std::min(headroom.clear_m, gap_m - limits.skirt_m);
  }
  std::vector<Headroom> all;
  all.reserve(by_roads.size());
  for (const auto& entry : by_roads) all.push_back(entry.second);
  return all;
}

double wanted_depth_m(const Network& network, int station, const RoadLimits& limits) {
  const Road& road = network.road_of(station);
  double depth_m = full_depth_m(limits);
  const Span whole = network.whole(network.road_at(station));
  for (const int end : {whole.first, whole.last}) {
    const double along_m = std::abs(network.frame(end).chainage_m - network.frame(station).chainage_m);
    const double climb_m = along_m * entrance_gradient_share * road.design.type.gradient_limit_percent / 100;
    // A map's tunnel that leads nowhere is cut off by the map's edge, or ends in a car park.
    if (network.is_loose_end(end) && !road.spec.shared_nodes) depth_m = std::min(depth_m, climb_m);
    // A deck lies above the ground, so the tunnel must come out of it.
    const auto next = network.runs_on_at(end);
    if (next && network.road_of(*next).design.is_bridge()) depth_m = std::min(depth_m, climb_m - limits.skirt_m);
  }
  return depth_m;
}

std::optional<TunnelRoof> lowest_roof(const Network& network, int road, const Elevations& elevations,
                                      const std::vector<StationGround>& ground, const RoadLimits& limits) {
  std::optional<TunnelRoof> lowest;
  if (!network.road(road).design.is_tunnel()) return lowest;
  std::optional<TunnelRoof> deepest;
  for (int i = network.whole(road).first; i <= network.whole(road).last; ++i) {
    const auto& ground_z = ground[network.index_of(i)].z;
    if (!ground_z) continue;
    const double clear_m = *ground_z - limits.skirt_m - elevations(i).z;
    const bool is_entrance = wanted_depth_m(network, i, limits) < full_depth_m(limits);
    if (!is_entrance && (!lowest || clear_m < lowest->clear_m)) lowest = {network.frame(i).at, clear_m};
    if (!deepest || clear_m > deepest->clear_m) deepest = {network.frame(i).at, clear_m};
  }
  return lowest ? lowest : deepest;
}

}  // namespace bakewell
