#include "kinds/road/road_sets.h"

#include "kinds/road/judging.h"
#include "kinds/road/settling/records.h"
#include "world/world.h"

namespace bakewell {
namespace {

RoadSet gather_all_roads(Build& build, const NoKey& /*key*/) {
  Names absent;
  RoadSet set = gather_road_set(build.world(), build.world().all_roads(), absent);
  for (const Road& road : set.roads) set.centre_z.push_back(*build.world().find_road(road.name).value().centre_z);
  return set;
}

constexpr SharedUnit all_roads_unit({"all roads"}, gather_all_roads);

RoadSet gather_roads_as_drawn(Build& build, const NoKey& /*key*/) {
  Names names = names_of_refused_roads(build);
  if (names.empty() && !is_any_road_cut(build)) return {};
  append(names, build.world().all_roads());
  sort_unique(names);
  Round first = Round::first(build.graph);
  RoadSet set;
  std::vector<std::vector<NamedIntersection>> intersections;
  for (const std::string& name : names) {
    const auto road = first.find(joined_roads.roads, name);
    if (!road) continue;
    set.roads.push_back(build.engine.values()[*road]);
    intersections.push_back(build.engine.values()[first.need(intersections_index, name)]);
  }
  Names absent;
  set.intersections = number_intersections(set.roads, intersections, absent);
  return set;
}

constexpr SharedUnit roads_as_drawn_unit({"roads as drawn"}, gather_roads_as_drawn);

}  // namespace

RoadSet gather_road_set(const World& world, const Names& names, Names& absent) {
  RoadSet set;
  std::vector<std::vector<NamedIntersection>> intersections;
  for (const std::string& name : names) {
    const SettledRoad settled = world.road_in_plan(name);
    set.roads.push_back(*settled.road);
    intersections.push_back(*settled.intersections);
  }
  set.intersections = number_intersections(set.roads, intersections, absent);
  return set;
}

const RoadSet& all_settled_roads(Build& build) { return build.get(all_roads_unit, {}); }

const RoadSet& roads_as_drawn(Build& build) { return build.get(roads_as_drawn_unit, {}); }

}  // namespace bakewell
