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

RouteFile write_route(const RouteSpec& spec, SeatedRoute route, const std::vector<SpeedLimit>& limits,
                      const std::vector<PassedSignals>& signals) {
  std::vector<std::pair<size_t, const StopSpec*>> stops;
  const std::vector<size_t> nearest =
      nearest_samples(route.samples, route.samples.size() - size_t{spec.closed}, places_of_stops(spec));
  for (size_t i = 0; i < nearest.size(); ++i) {
    const size_t sample = spec.stops[i].sample.value_or(nearest[i]);
    route.samples[sample].drawn = true;
    stops.emplace_back(sample, &spec.stops[i]);
  }
  std::sort(stops.begin(), stops.end());
  std::vector<size_t> kept = pick_waypoints(route.samples, route.seats, spec.spacing_m, spec.tolerance_m);
  if (spec.closed) kept.pop_back();
  Json json{{"version", 1},           {"closed", spec.closed},   {"length", round_mm(route.samples.back().distance_m)},
            {"stops", Json::array()}, {"limits", Json::array()}, {"holds", Json::array()}};
  json["vehicle"] = vehicle_name(spec.vehicle);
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
  for (size_t i = 0; i < limits.size(); ++i) {
    json["limits"].push_back({{"from", limits[i].from_m},
                              {"to", i + 1 < limits.size() ? Json(limits[i + 1].from_m) : json["length"]},
                              {"speed_kph", round_to(limits[i].speed_kph, 10)},
                              {"speed_mph", round_to(limits[i].speed_kph / kph_per_mph, 10)},
                              {"advised_kph", limits[i].advised_kph}});
  }
  for (const auto& [junction, distance_m, cycle_s] : signals)
    json["signals"].push_back({{"junction", junction.name()}, {"distance", distance_m}, {"cycle", cycle_s}});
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
