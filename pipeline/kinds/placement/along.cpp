#include "kinds/placement/along.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/encoding.h"
#include "geometry/roads/plan/street_direction.h"
#include "kinds/placement/facts.h"
#include "kinds/road/judging.h"
#include "kinds/road/road_sets.h"
#include "world/recorded_survey.h"

namespace bakewell {
namespace {

constexpr double footing_search_m = 2;

/// Those that are built.
Names roads_named(const World& world, const PlacementSpec& spec, const std::string& name) {
  if (contains(spec.streets, name)) return world.roads_of_street(name);
  return world.find_road(name) ? Names{name} : Names{};
}

/// Each once, in the order of naming.
std::vector<SettledRoad> named_roads(const World& world, const PlacementSpec& spec) {
  std::vector<SettledRoad> roads;
  std::set<std::string> seen;
  for (const std::string& name : spec.along) {
    for (const std::string& road : roads_named(world, spec, name)) {
      if (seen.insert(road).second) roads.push_back(world.find_road(road).value());
    }
  }
  return roads;
}

/// Refused roads have their say, so that to lose one moves no other's props.
std::set<std::string> roads_drawn_backwards(Build& build, const Names& streets) {
  if (streets.empty()) return {};
  const std::vector<Road> refused = refused_roads(build);
  std::set<std::string> backwards;
  for (const std::string& street : streets) {
    std::map<std::string, const Road*> roads;
    for (const std::string& name : build.world().roads_of_street(street))
      roads[name] = build.world().road_in_plan(name).road;
    for (const Road& road : refused) {
      if (folded_case(road.spec.street) == folded_case(street)) roads[road.name] = &road;
    }
    std::vector<const Road*> in_order;
    in_order.reserve(roads.size());
    for (const auto& road : roads) in_order.push_back(road.second);
    const Names names = keys_of(roads);
    const std::vector<bool> is_backwards = drawn_backwards(in_order);
    for (size_t i = 0; i < names.size(); ++i) {
      if (is_backwards[i]) backwards.insert(names[i]);
    }
  }
  return backwards;
}

bool has_every_name(Build& build, const PlacementSpec& spec, const Subject& subject) {
  size_t unknown = 0;
  for (const std::string& name : spec.along) {
    if (!roads_named(build.world(), spec, name).empty()) continue;
    // One that is refused has its own finding, and no props.
    if (!contains(spec.streets, name) && build.find(road_id(name)) != nullptr) continue;
    Names known;
    if (++unknown <= most_mistakes_hinted) {
      for (const Road& road : all_settled_roads(build).roads) append(known, Names{road.spec.street, road.name});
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
Computed<std::vector<Seat>> seat_along_road(Build& build, const AssetId& asset, const SettledRoad& settled,
                                            const RoadsideSpacing& spacing) {
  World& world = build.world();
  const Road& road = *settled.road;
  Box area;
  for (const Frame& frame : road.plan.frames)
    area.add(Box::around(frame.at, frame.half_width_m + spacing.offset_m + footing_search_m));
  return build.engine.run(asset, line_step, road.plan, road.design.structure, *settled.centre_z, spacing,
                          world.footings_in(area));
}

}  // namespace

std::optional<Computed<std::vector<Seat>>> seat_along_roads(Build& build, const PlacementSpec& spec, Asset& asset) {
  if (!has_every_name(build, spec, asset.subject)) {
    build.engine.skip(asset.subject.asset, line_step);
    return std::nullopt;
  }
  const std::vector<SettledRoad> roads = named_roads(build.world(), spec);
  std::vector<Computed<std::vector<Seat>>> by_road(roads.size());
  const std::set<std::string> backwards = roads_drawn_backwards(build, spec.streets);
  in_parallel(roads.size(), [&](size_t i) {
    RoadsideSpacing spacing = spec.spacing;
    if (backwards.contains(roads[i].road->name)) std::swap(spacing.sides[left_hand], spacing.sides[right_hand]);
    by_road[i] = seat_along_road(build, asset.subject.asset, roads[i], spacing);
  });
  Computed<std::vector<Seat>> all;
  for (size_t i = 0; i < roads.size(); ++i) {
    const AssetId road = road_id(roads[i].road->name);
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
  for (const SettledRoad& settled : named_roads(build.world(), spec)) {
    for (const Frame& frame : settled.road->plan.frames) {
      places.push_back(frame.at);
      half_width_m = std::max(half_width_m, frame.half_width_m);
    }
  }
  return ground_around(places, half_width_m + spec.spacing.offset_m + footing_search_m);
}

}  // namespace bakewell
