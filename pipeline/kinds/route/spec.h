#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/roads/plan/traffic_law.h"
#include "sources/point_source.h"

namespace bakewell {

inline constexpr IdKind route_id("route");

struct StopSpec {
  std::string name;
  Vec2 at;
  double wait_s = 0;
  std::optional<size_t> sample;  ///< Of the route, if it is not just the nearest.
};

struct HoldSpec {
  std::string waits_for;
  std::optional<double> range_m;
  std::optional<double> half_angle_deg;
  std::optional<double> cycle_s;
  std::optional<double> timeout_s;
  std::optional<double> release_after_m;
};

struct RouteSpec {
  PointSource source;
  Names along;
  bool closed = false;
  double spacing_m = 12;
  double tolerance_m = 0.05;
  bool off_road = false;
  std::vector<StopSpec> stops;
  std::vector<HoldSpec> holds;
  Names streets;  ///< Those of `along` that are no road's name.
  std::vector<Vec2> via;
  TravelMode vehicle = TravelMode::bus;
  bool lists_stops = false;  ///< Even if the list is empty. Otherwise a bus calls at the map's.

  bool follows_roads() const { return !along.empty() || !via.empty(); }
};

inline std::vector<Vec2> places_of_stops(const RouteSpec& route) {
  std::vector<Vec2> places;
  places.reserve(route.stops.size());
  for (const StopSpec& stop : route.stops) places.push_back(stop.at);
  return places;
}

}  // namespace bakewell
