#include "kinds/route/build.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "assets/build.h"
#include "geometry/traffic/along.h"
#include "kinds/road/engine_origin.h"
#include "kinds/road/spec.h"
#include "kinds/route/route_file.h"
#include "kinds/route/way.h"
#include "kinds/route/wayside.h"
#include "world/recorded_survey.h"
#include "world/terrain_readings.h"

namespace bakewell {
namespace {

// About 250 m. After an edit, only the windows that it touches are surveyed again.
constexpr size_t window_samples = 1024;
constexpr double longest_route_m = 1e6;
constexpr size_t samples_a_reading = 4;

struct TracedPath {
  std::vector<PathSample> samples;  ///< None if it has no path.
  std::vector<Read> reads;
  std::string break_cause;  ///< Empty where the fault is its file's.
  WayRemarks remarks;
};

struct StoredRoute {
  Hash file;
  std::vector<Vec3> waypoints;
};

/// The blob of the stacks there.
Hash survey_places(StepContext& step, const std::vector<Vec2>& places) {
  RecordedSurvey survey(step);
  std::vector<SurfaceStack> found;
  found.reserve(places.size());
  for (const Vec2 place : places) found.push_back(survey.stack_at(place));
  return step.store(to_bytes(found));
}

StoredRoute store_route(StepContext& step, const RouteSpec& spec, const SeatedRoute& route,
                        const std::vector<SpeedLimit>& limits, const std::vector<PassedSignals>& signals) {
  RouteFile file = write_route(spec, route, limits, signals);
  return {step.store(file.text), std::move(file.waypoints)};
}

constexpr Step survey_step({"survey", 2}, survey_places);
constexpr Step seat_step({"seat", 3, true}, store_route);

RoadFigures figures_of(const RoadDesign& design) {
  return {design.section.width_m, design.type.gradient_limit_percent};
}

std::optional<RoadFigures> figures_of(const World& world, const AssetId& owner) {
  const auto design_of = [&](const std::string& road) -> const RoadDesign& {
    return world.find_road(road).value().road->design;
  };
  if (owner.is(road_id)) return figures_of(design_of(owner.name()));
  if (!owner.is(junction_id)) return std::nullopt;
  const Names& roads = world.find_paved(owner)->junction.value().roads;
  RoadFigures figures = figures_of(design_of(roads.front()));
  for (const std::string& road : roads)
    figures.gradient_limit_percent =
        std::max(figures.gradient_limit_percent, design_of(road).type.gradient_limit_percent);
  return figures;
}

/// Throws FormatError if it has no length, or too much.
std::vector<PathSample> sample_route(const RouteSpec& spec, const std::vector<DrawnPoint>& points) {
  const double length_m = drawn_length_m(points);
  if (length_m < 0.01) throw FormatError("all its points are at one place");
  if (length_m <= longest_route_m) return sample_path(points, spec.closed, !spec.follows_roads());
  throw FormatError(
      fmt::format("it is {:.0f} km long, and the longest is {:g} km", length_m / 1000, longest_route_m / 1000));
}

TracedPath trace_route(Build& build, const Declared<RouteSpec>& route) {
  try {
    if (route.spec.follows_roads()) {
      WayRemarks remarks;
      const std::vector<DrawnPoint> points = follow_roads(build, route.spec, remarks);
      return {.samples = sample_route(route.spec, points), .remarks = remarks};
    }
    if (const auto points = load_points(build, route.subject, route.spec.source, 2))
      return {sample_route(route.spec, points->value.points), points->reads};
    build.engine.skip(route.subject.asset, seat_step);
    return {};
  } catch (const FormatError& error) {
    return {.break_cause = error.what()};
  }
}

std::vector<SurfaceStack> survey_path(Build& build, const AssetId& asset, const std::vector<PathSample>& samples,
                                      std::vector<Read>& reads) {
  std::vector<SurfaceStack> stacks(samples.size());
  std::vector<std::vector<Read>> window_reads((samples.size() + window_samples - 1) / window_samples);
  in_parallel(window_reads.size(), [&](size_t number) {
    const size_t first = number * window_samples;
    std::vector<Vec2> places;
    for (size_t i = first; i < std::min(samples.size(), first + window_samples); ++i) places.push_back(samples[i].at);
    auto window = build.engine.run(asset, survey_step, places);
    auto found = build.engine.blobs().load<std::vector<SurfaceStack>>(window.value);
    std::move(found.begin(), found.end(), &stacks[first]);
    window_reads[number] = std::move(window.reads);
  });
  for (const std::vector<Read>& own : window_reads) append(reads, own);
  return stacks;
}

void judge_readings(Build& build, const Subject& subject, const SeatedRouteFacts& facts) {
  const SeatedRoute& route = facts.route;
  std::vector<Reading> of_terrain;
  TerrainReadings of_source;
  for (size_t i = 0; i < route.samples.size(); ++i) {
    const PathSample& sample = route.samples[i];
    const Surface& seat = route.seats[i];
    if (!seat.paving && i % samples_a_reading == 0) of_terrain.push_back({sample.at, seat.z, seat.owner});
    if (sample.near_z && !facts.spec.follows_roads())
      of_source.readings.push_back({sample.at, *sample.near_z, seat.owner});
  }
  build.diagnostics.validate(subject, readings_of_terrain(build.engine, std::move(of_terrain)));
  build.diagnostics.validate(subject, of_source);
}

/// Judges a route that has ground all the way, and writes its file. Nothing if a dry run leaves that undone.
std::optional<StoredRoute> finish_route(Build& build, const Asset& asset, SeatedRouteFacts facts,
                                        const std::vector<PassedSignals>& signals) {
  for (const AssetId& owner : asset.needs) {
    if (const auto figures = figures_of(build.world(), owner)) facts.figures[owner] = *figures;
  }
  build.diagnostics.validate(asset.subject, facts);
  judge_readings(build, asset.subject, facts);
  auto stored = build.engine.try_run(asset.subject.asset, seat_step, facts.spec, facts.route,
                                     speed_limits_along(build.world(), facts.route), signals);
  return stored ? std::optional(std::move(stored->value)) : std::nullopt;
}

/// As a cause of breaking. Empty if it drives on none.
std::string withdrawn_roads_of(const Build& build, const Asset& asset) {
  Names roads;
  for (const AssetId& owner : asset.needs) {
    if ((owner.is(road_id) || owner.is(junction_id)) && build.diagnostics.rejects(owner)) roads.push_back(owner.text());
  }
  return roads.empty() ? "" : fmt::format("it needs {}, which an error keeps from being published", listed(roads, 4));
}

}  // namespace

std::vector<Vec2> route_places(Build& build, const Declared<RouteSpec>& route) {
  std::vector<Vec2> places;
  for (const PathSample& sample : trace_route(build, route).samples) places.push_back(sample.at);
  return places;
}

void build_route(Build& build, const Declared<RouteSpec>& route, Asset& asset) {
  TracedPath traced = trace_route(build, route);
  RouteFacts facts{route.spec, traced.break_cause};
  // Any of their roads could open a quicker way.
  if (!route.spec.via.empty() || !route.spec.streets.empty()) {
    for (const auto& network : build.project().declared<NetworkSpec>()) asset.uses.push_back(network.subject.asset);
  }
  if (traced.samples.empty()) return build.emit(asset, std::move(facts));
  if (traced.remarks.detour) build.diagnostics.validate(asset.subject, *traced.remarks.detour);
  if (traced.remarks.breach)
    build.diagnostics.validate(asset.subject, UnlawfulRoute{*traced.remarks.breach, route.spec.vehicle});

  Product product{.settings = hash_values(route.spec), .reads = std::move(traced.reads)};
  SeatedRoute seated{std::move(traced.samples)};
  const std::vector<PathSample>& samples = seated.samples;
  const auto seats = seat_path(samples, survey_path(build, route.subject.asset, samples, product.reads));
  for (size_t i = 0; i < seats.size(); ++i) {
    product.bounds.add(samples[i].at);
    if (i % samples_a_reading == 0 || i + 1 == seats.size()) facts.path.push_back(samples[i].at);
    if (const auto& seat = seats[i]) {
      seated.seats.push_back(*seat);
      if (asset.needs.empty() || asset.needs.back() != seat->owner) asset.needs.push_back(seat->owner);
    } else {
      if (i > 0) facts.bare_m += samples[i].distance_m - samples[i - 1].distance_m;
      if (!facts.first_bare_place) facts.first_bare_place = samples[i].at;
    }
  }
  sort_unique(asset.needs);
  facts.break_cause = withdrawn_roads_of(build, asset);
  if (!facts.first_bare_place) {
    facts.signals = signals_along(build.world(), seated);
    if (route.spec.vehicle == TravelMode::bus && route.spec.follows_roads() && !route.spec.lists_stops)
      facts.spec.stops = bus_stops_along(build.world(), seated);
    if (auto stored = finish_route(build, asset, {facts.spec, std::move(seated)}, facts.signals)) {
      product.files = {{"routes/" + route.name + ".json", stored->file}};
      append(product.files, copies_for_engine(build, product.files.front()));
      facts.waypoints = std::move(stored->waypoints);
    }
    asset.product = std::move(product);
  }
  build.emit(asset, std::move(facts));
}

}  // namespace bakewell
