#include "kinds/route/route_file.h"

#include <algorithm>

#include "core/json.h"

namespace bakewell {
namespace {

Json hold_json(const HoldSpec& hold) {
  Json json{{"for", hold.waits_for}};
  for (const auto& [key, value] : {std::pair("range", hold.range_m),
                                   {"half_angle", hold.half_angle_deg},
                                   {"cycle", hold.cycle_s},
                                   {"timeout", hold.timeout_s},
                                   {"release_after", hold.release_after_m}}) {
    if (value) json[key] = *value;
  }
  return json;
}

}  // namespace

RouteFile write_route(const RouteSpec& spec, SeatedRoute route, const std::map<AssetId, double>& speeds_kph) {
  std::vector<std::pair<size_t, const StopSpec*>> stops;
  const std::vector<size_t> nearest =
      nearest_samples(route.samples, route.samples.size() - size_t{spec.closed}, places_of_stops(spec));
  for (size_t i = 0; i < nearest.size(); ++i) {
    route.samples[nearest[i]].drawn = true;
    stops.emplace_back(nearest[i], &spec.stops[i]);
  }
  std::sort(stops.begin(), stops.end());
  std::vector<size_t> kept = pick_waypoints(route.samples, route.seats, spec.spacing_m, spec.tolerance_m);
  if (spec.closed) kept.pop_back();
  Json json{{"version", 1},           {"closed", spec.closed},   {"length", round_mm(route.samples.back().distance_m)},
            {"stops", Json::array()}, {"limits", Json::array()}, {"holds", Json::array()}};
  const auto place = [&](size_t i) {
    return Json{{"x", route.samples[i].at.x},
                {"y", route.samples[i].at.y},
                {"z", route.seats[i].z},
                {"surface", route.seats[i].owner.text()},
                {"distance", round_mm(route.samples[i].distance_m)}};
  };
  for (const auto& [sample, stop] : stops) {
    json["stops"].push_back({{"name", stop->name},
                             {"wait", stop->wait_s},
                             {"waypoint", std::lower_bound(kept.begin(), kept.end(), sample) - kept.begin()}});
    json["stops"].back().update(place(sample));
  }
  double speed_kph = 0;
  for (size_t i = 0; i < route.samples.size(); ++i) {
    // A junction keeps the limit of the road that led into it.
    const auto here = speeds_kph.find(route.seats[i].owner);
    if (here == speeds_kph.end() || here->second == speed_kph) continue;
    if (speed_kph > 0) json["limits"].back()["to"] = round_mm(route.samples[i].distance_m);
    json["limits"].push_back({{"from", speed_kph > 0 ? round_mm(route.samples[i].distance_m) : 0},
                              {"to", json["length"]},
                              {"speed_kph", round_to(here->second, 10)},
                              {"speed_mph", round_to(here->second / kph_per_mph, 10)}});
    speed_kph = here->second;
  }
  for (const HoldSpec& hold : spec.holds) json["holds"].push_back(hold_json(hold));
  std::vector<Vec3> waypoints;
  for (const size_t i : kept) {
    json["waypoints"].push_back(place(i));
    waypoints.push_back(at_height(route.samples[i].at, route.seats[i].z));
  }
  return {json_text(json), std::move(waypoints)};
}

std::vector<Vec3> read_waypoints(const std::string& text) {
  std::vector<Vec3> points;
  try {
    const Json route = parse_json(text);
    for (const Json& point : route.at("waypoints")) points.push_back({point.at("x"), point.at("y"), point.at("z")});
  } catch (const Json::exception&) {
    points.clear();
  }
  return points;
}

}  // namespace bakewell
