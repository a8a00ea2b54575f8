#include "kinds/placement/along.h"

#include <algorithm>

#include "core/encoding.h"
#include "kinds/placement/facts.h"
#include "world/recorded_survey.h"

namespace bakewell {
namespace {

constexpr double footing_search_m = 2;

bool is_named(const Road& road, const PlacementSpec& spec, const std::string& name) {
  return contains(spec.streets, name) ? folded_case(road.spec.street) == folded_case(name) : road.name == name;
}

/// Each once, in the order of naming.
std::vector<size_t> named_roads(const World& world, const PlacementSpec& spec) {
  std::vector<size_t> numbers;
  for (const std::string& name : spec.along) {
    for (size_t number = 0; number < world.network.roads.size(); ++number) {
      if (is_named(world.network.roads[number], spec, name) && !contains(numbers, number)) numbers.push_back(number);
    }
  }
  return numbers;
}

bool has_every_name(Build& build, const PlacementSpec& spec, const Subject& subject) {
  const std::vector<Road>& roads = build.world().network.roads;
  size_t unknown = 0;
  for (const std::string& name : spec.along) {
    if (std::any_of(roads.begin(), roads.end(), [&](const Road& road) { return is_named(road, spec, name); })) continue;
    // One that is refused has its own finding, and no props.
    if (!contains(spec.streets, name) && build.find(road_id(name)) != nullptr) continue;
    Names known;
    if (++unknown <= most_mistakes_hinted) {
      for (const Road& road : roads) append(known, Names{road.spec.street, road.name});
    }
    build.diagnostics.validate(subject, UnknownRoad{name, did_you_mean(name, known)});
  }
  return unknown == 0;
}

std::vector<Seat> seat_on_line(StepContext& step, const RoadPlan& plan, Structure structure,
                               const std::vector<double>& centre_z, const RoadsideSpacing& spacing,
                               const std::vector<Footing>& footings) {
  RecordedSurvey survey(step);
  return seat_along(plan, structure, centre_z, spacing, footings, survey);
}

constexpr Step line_step({"line", 1}, seat_on_line);

/// A step for each road, so that to move one leaves the props of the others fresh.
Computed<std::vector<Seat>> seat_along_road(Build& build, const AssetId& asset, size_t number,
                                            const RoadsideSpacing& spacing) {
  World& world = build.world();
  const Road& road = world.network.roads[number];
  Box area;
  for (const Frame& frame : road.plan.frames)
    area.add(Box::around(frame.at, frame.half_width_m + spacing.offset_m + footing_search_m));
  return build.engine.run(asset, line_step, road.plan, road.design.structure, world.centre_z[number], spacing,
                          world.footings_in(area));
}

}  // namespace

std::optional<Computed<std::vector<Seat>>> seat_along_roads(Build& build, const PlacementSpec& spec, Asset& asset) {
  if (!has_every_name(build, spec, asset.subject)) {
    build.engine.skip(asset.subject.asset, line_step);
    return std::nullopt;
  }
  const std::vector<size_t> numbers = named_roads(build.world(), spec);
  std::vector<Computed<std::vector<Seat>>> by_road(numbers.size());
  in_parallel(numbers.size(),
              [&](size_t i) { by_road[i] = seat_along_road(build, asset.subject.asset, numbers[i], spec.spacing); });
  Computed<std::vector<Seat>> all;
  for (size_t i = 0; i < numbers.size(); ++i) {
    const AssetId road = road_id(build.world().network.roads[numbers[i]].name);
    asset.uses.push_back(road);
    append(all.reads, by_road[i].reads);
    // What a faulty road takes with it is its own props, and not all the others.
    for (const Seat& seat : by_road[i].value) {
      if (build.is_publishable(road) &&
          (!seat.surface || !seat.surface->paving || build.is_publishable(seat.surface->owner)))
        all.value.push_back(seat);
    }
  }
  return all;
}

std::vector<Box> ground_along_roads(const Build& build, const PlacementSpec& spec) {
  std::vector<Vec2> places;
  double half_width_m = 0;
  for (const size_t number : named_roads(build.world(), spec)) {
    for (const Frame& frame : build.world().network.roads[number].plan.frames) {
      places.push_back(frame.at);
      half_width_m = std::max(half_width_m, frame.half_width_m);
    }
  }
  return ground_around(places, half_width_m + spec.spacing.offset_m + footing_search_m);
}

}  // namespace bakewell
