#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/groups.h"
#include "core/json.h"
#include "geometry/survey/along.h"
#include "steps/bakes.h"
#include "steps/recorded_survey.h"

namespace bakewell {
namespace {

constexpr StepKind survey_step{"survey", 1};
constexpr StepKind seat_step{"seat", 1, true};
// About 250 m. After an edit, only the windows that it touches are surveyed again.
constexpr size_t window_samples = 1024;
constexpr double longest_route_m = 1e6;
constexpr size_t samples_a_reading = 4;

const Road* find_road(const World& world, const std::string& name) {
  const auto& roads = world.network.roads;
  const auto found = std::lower_bound(roads.begin(), roads.end(), name,
                                      [](const Road& road, const std::string& key) { return road.name < key; });
  return found != roads.end() && found->name == name ? &*found : nullptr;
}

std::optional<RoadType> figures_of(const World& world, const std::string& owner) {
  const std::string name = owner.substr(owner.find('/') + 1);
  if (const Road* road = owner.starts_with("road/") ? find_road(world, name) : nullptr) return road->design.type;
  for (const Junction& junction : world.network.junctions) {
    if (!owner.starts_with("junction/") || junction.name != name) continue;
    RoadType type = world.network.roads[junction.roads.front()].design.type;
    for (const int road : junction.roads)
      type.gradient_limit_percent =
          std::max(type.gradient_limit_percent, world.network.roads[road].design.type.gradient_limit_percent);
    return type;
  }
  return std::nullopt;
}

void reject(Build& build, const Subject& route, const std::string& cause) {
  build.verdict.add(report_broken_route(route, cause));
}

std::optional<Computed<std::vector<DrawnPoint>>> follow_roads(Build& build, const World& world,
                                                              const Declared<RouteSpec>& route) {
  std::vector<DrivenRoad> roads;
  for (const std::string& name : route.spec.along) {
    const Road* road = find_road(world, name);
    if (road == nullptr) {
      // A refused road has its own finding.
      if (!build.knows("road/" + name)) reject(build, route.subject, "there is no road/" + name);
      build.engine.skip(route.subject.asset, seat_step);
      return std::nullopt;
    }
    roads.push_back({road, &world.centre_z[road - world.network.roads.data()]});
  }
  try {
    return Computed<std::vector<DrawnPoint>>{
        drive_along(roads, route.spec.closed, build.project.rules.markings.drive_on_right)};
  } catch (const FormatError& error) {
    reject(build, route.subject, error.what());
    return std::nullopt;
  }
}

std::vector<SurfaceStack> survey_path(Build& build, World& world, const std::string& asset,
                                      const std::vector<PathSample>& samples, std::vector<Read>& reads) {
  std::vector<SurfaceStack> stacks;
  for (size_t first = 0; first < samples.size(); first += window_samples) {
    std::vector<Vec2> places;
    for (size_t i = first; i < std::min(samples.size(), first + window_samples); ++i) places.push_back(samples[i].at);
    const auto window = build.engine.run(asset, survey_step, hash_values(places), [&](StepContext& step) {
      RecordedSurvey survey(build, world, step);
      std::vector<SurfaceStack> found;
      found.reserve(places.size());
      for (const Vec2 place : places) found.push_back(survey.stack_at(place));
      return step.store(to_bytes(found));
    });
    append(stacks, from_bytes<std::vector<SurfaceStack>>(build.engine.blobs().get(window.value)));
    append(reads, window.reads);
  }
  return stacks;
}

void check_route(Build& build, World& world, const Declared<RouteSpec>& declared, const SeatedRoute& route) {
  const CheckLimits& limits = build.project.rules.limits;
  const Subject& subject = declared.subject;
  const RoadFigures figures = [&](const std::string& owner) { return figures_of(world, owner); };
  build.verdict.add(check_grade(subject, route, figures, limits));
  if (!declared.spec.off_road) build.verdict.add(check_off_road(subject, route));
  for (const HoldSpec& hold : declared.spec.holds) build.verdict.add(check_hold_cone(subject, hold, route, figures));
  for (const StopSpec& stop : declared.spec.stops) build.verdict.add(check_stop(subject, stop, route));
  std::vector<Reading> readings;
  std::vector<Reading> inherited;
  for (size_t i = 0; i < route.samples.size(); ++i) {
    const PathSample& sample = route.samples[i];
    if (!route.seats[i].paving && i % samples_a_reading == 0)
      readings.push_back({sample.at, route.seats[i].z, route.seats[i].owner});
    if (sample.near_z) inherited.push_back({sample.at, *sample.near_z, route.seats[i].owner});
  }
  build.verdict.add(check_terrain_readings(build, world, subject, readings));
  if (!declared.spec.along.empty()) return;
  build.verdict.add(check_off_surface(subject, route, limits));
  build.verdict.add(check_sawing(subject, inherited, "Its source's heights"));
}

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

Json route_json(const RouteSpec& spec, SeatedRoute route, const std::map<std::string, double>& speeds_kph) {
  std::vector<std::pair<size_t, const StopSpec*>> stops;
  for (const StopSpec& stop : spec.stops) {
    const auto nearest = std::min_element(
        route.samples.begin(), route.samples.end() - int{spec.closed},
        [&](const PathSample& a, const PathSample& b) { return distance(a.at, stop.at) < distance(b.at, stop.at); });
    nearest->drawn = true;
    stops.emplace_back(nearest - route.samples.begin(), &stop);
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
                {"surface", route.seats[i].owner},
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
  for (const size_t i : kept) json["waypoints"].push_back(place(i));
  return json;
}

std::vector<PathSample> trace_route(Build& build, const World& world, const Declared<RouteSpec>& route,
                                    std::vector<Read>& reads) {
  const RouteSpec& spec = route.spec;
  const auto points =
      spec.along.empty() ? read_point_source(build, route.subject, spec.source, 2) : follow_roads(build, world, route);
  if (!points) return {};
  reads = points->reads;
  double length_m = 0;
  for (size_t i = 1; i < points->value.size(); ++i) length_m += distance(points->value[i - 1].at, points->value[i].at);
  if (length_m >= 0.01 && length_m <= longest_route_m)
    return sample_path(points->value, spec.closed, spec.along.empty());
  reject(build, route.subject,
         length_m < 1 ? "all its points are at one place"
                      : fmt::format("it is {:.0f} km long, and the longest is {:g} km", length_m / 1000,
                                    longest_route_m / 1000));
  return {};
}

}  // namespace

std::vector<Vec2> route_places(Build& build, const World& world, const Declared<RouteSpec>& route) {
  std::vector<Read> reads;
  std::vector<Vec2> places;
  for (const PathSample& sample : trace_route(build, world, route, reads)) places.push_back(sample.at);
  return places;
}

std::vector<Vec2> build_route(Build& build, World& world, const Declared<RouteSpec>& route) {
  const RouteSpec& spec = route.spec;
  Asset asset{route.subject, spec.source.file.empty() ? Names{} : Names{spec.source.file}};
  for (const std::string& road : spec.along) asset.needs.push_back("road/" + road);
  for (const HoldSpec& hold : spec.holds) build.verdict.add(check_hold_timeout(route.subject, hold));
  Product product{.settings = hash_values(spec)};
  SeatedRoute seated{trace_route(build, world, route, product.reads)};
  const auto seats =
      seated.samples.empty()
          ? std::vector<std::optional<Surface>>{}
          : seat_path(seated.samples, survey_path(build, world, route.subject.asset, seated.samples, product.reads));
  build.verdict.add(check_route_ground(route.subject, seated.samples, seats));
  std::vector<Vec2> path;
  std::map<std::string, double> speeds_kph;
  for (size_t i = 0; i < seats.size(); ++i) {
    product.bounds.add(seated.samples[i].at);
    if (i % samples_a_reading == 0 || i + 1 == seats.size()) path.push_back(seated.samples[i].at);
    const auto& seat = seats[i];
    if (!seat) continue;
    seated.seats.push_back(*seat);
    if (!asset.needs.empty() && asset.needs.back() == seat->owner) continue;
    asset.needs.push_back(seat->owner);
  }
  sort_unique(asset.needs);
  for (const std::string& owner : asset.needs) {
    if (const auto figures = owner.starts_with("road/") ? figures_of(world, owner) : std::nullopt)
      speeds_kph[owner] = figures->speed_kph;
  }
  if (!seats.empty() && seated.seats.size() == seats.size()) {
    check_route(build, world, route, seated);
    const auto file = build.engine.try_run(
        route.subject.asset, seat_step, hash_values(spec, seated, speeds_kph),
        [&](StepContext& step) { return step.store(json_text(route_json(spec, seated, speeds_kph))); });
    if (file) product.files = {{"routes/" + route.name + ".json", file->value}};
    asset.product = std::move(product);
  }
  build.add(std::move(asset));
  return path;
}

}  // namespace bakewell
