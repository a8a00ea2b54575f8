#include "geometry/roads/network/platforms.h"

#include <algorithm>

#include "geometry/roads/network/junctions.h"
#include "geometry/roads/plan/joins.h"

namespace bakewell {
namespace {

constexpr double platform_margin_m = 12;
constexpr double minor_blend_weight = 0.3;
// Of a station that lies in the major road's carriageway.
constexpr double sunken_blend_weight = 0.02;
// Stations are under 2 m apart, so one of a neighbour's is this near to abreast.
constexpr double abreast_m = 1.2;

/// How far a station's centre is outside the carriageway of the nearest of its contacts that `counts` accepts.
template <class Counts>
double outside_of_m(const Network& network, int station, const Counts& counts) {
  double least_m = infinity;
  for (const int other : network.contacts[station]) {
    const Vec2 offset = network.stations[other].offset_of(network.stations[station].frame.at);
    if (std::abs(offset.y) < abreast_m && counts(other))
      least_m = std::min(least_m, std::abs(offset.x) - network.stations[other].frame.half_width_m);
  }
  return least_m;
}

void sink(Station& station, double outside_m) {
  station.blend_weight =
      mix(station.blend_weight, std::min(station.blend_weight, sunken_blend_weight), ease((1.5 - outside_m) / 3));
}

void shape_span(Network& network, const Junction& junction, const Span& span, const std::vector<int>& major_roads) {
  const bool major = is_major(network, junction, span);
  const Span road = network.whole(span.road);
  const double from_m = network.stations[span.first].frame.chainage_m;
  const double to_m = network.stations[span.last].frame.chainage_m;
  for (int i = std::max(road.first, span.first - 20); i <= std::min(road.last, span.last + 20); ++i) {
    Station& station = network.stations[i];
    StationRole& role = network.roles[i];
    const double outside_m = std::max({0.0, from_m - station.frame.chainage_m, station.frame.chainage_m - to_m});
    const double inside = ease(1 - outside_m / 6);
    if (!junction.flows())
      station.reach_m = std::max(station.reach_m, station.frame.outer_m() + junction_reach_m * inside);
    role.on_platform |= outside_m < platform_margin_m;
    role.major |= major && outside_m == 0;
    if (major || junction.flows()) continue;
    station.blend_weight = std::min(station.blend_weight, mix(1, minor_blend_weight, inside));
    station.camber *= 1 - inside;
    role.bank *= 1 - inside;
    role.tilt_blend = std::max(role.tilt_blend, ease(1 - outside_m / platform_margin_m));
    role.gives_way |= outside_m == 0;
    const auto is_of_major_road = [&](int other) { return contains(major_roads, network.roles[other].road); };
    if (outside_m == 0) sink(station, outside_of_m(network, i, is_of_major_road));
  }
}

void shape_merge(Network& network, int i) {
  const double outside_m = outside_of_m(network, i, [&](int other) {
    return are_merging(network, i, other) && leads(network.road_of(other), network.road_of(i));
  });
  Station& station = network.stations[i];
  const double overlap = ease((station.frame.half_width_m + 1 - outside_m) / 3);
  if (overlap == 0) return;
  station.blend_weight = std::min(station.blend_weight, mix(1, minor_blend_weight, overlap));
  sink(station, outside_m);
  station.camber *= 1 - overlap;
  network.roles[i].bank *= 1 - overlap;
  network.roles[i].tilt_blend = std::max(network.roles[i].tilt_blend, overlap);
}

}  // namespace

bool are_merging(const Network& network, int a, int b) {
  const auto runs_on_as = [&](int station, int other) {
    const Span road = network.whole(network.roles[station].road);
    const int end = station - road.first < road.last - station ? road.first : road.last;
    const int next = network.roles[end].runs_on_at;
    return next >= 0 && network.roles[next].road == network.roles[other].road;
  };
  return !runs_on_as(a, b) && run_together(network.road_of(a), network.stations[a].frame.heading, network.road_of(b),
                                           network.stations[b].frame.heading);
}

void shape_platforms(Network& network) {
  for (const Junction& junction : network.junctions) {
    std::vector<int> major_roads;
    for (const Span& span : junction.spans) {
      if (is_major(network, junction, span)) major_roads.push_back(span.road);
    }
    for (const Span& span : junction.spans) shape_span(network, junction, span, major_roads);
  }
  for (int i = 0; i < count_of(network.stations); ++i) shape_merge(network, i);
}

}  // namespace bakewell
