#include "kinds/route/way.h"

#include <fmt/format.h>

#include "core/encoding.h"
#include "core/errors.h"
#include "geometry/exports/way_finder.h"
#include "geometry/survey/along.h"
#include "world/world.h"

namespace bakewell {
namespace {

DrivenRoad driven_road(const World& world, size_t number) {
  return {&world.network.roads[number], &world.centre_z[number]};
}

WayFinder::Street street_named(const World& world, const std::string& name, bool is_street) {
  WayFinder::Street street{name};
  Names known;
  for (const Road& road : world.network.roads) {
    street.has_road.push_back(is_street ? folded_case(road.spec.street) == folded_case(name) : road.name == name);
    append(known, Names{road.spec.street, road.name});
  }
  if (contains(street.has_road, true)) return street;
  throw FormatError(
      fmt::format("no road that is built has the name or street '{}'.{}", name, did_you_mean(name, known)));
}

std::vector<WayLeg> find_way(const World& world, const RouteSpec& route) {
  const WayFinder finder(world.network.roads, world.network.intersections);
  if (!route.via.empty()) return finder.through(route.via, route.closed);
  std::vector<WayFinder::Street> streets;
  for (const std::string& name : route.along)
    streets.push_back(street_named(world, name, contains(route.streets, name)));
  return finder.along(streets, route.closed);
}

}  // namespace

std::optional<std::vector<DrawnPoint>> follow_roads(const Build& build, const RouteSpec& route) {
  const World& world = build.world();
  std::vector<DrivenRoad> roads;
  for (const std::string& name : route.along) {
    if (contains(route.streets, name)) continue;
    const Road* road = world.find_road(name);
    if (road == nullptr && build.find(road_id(name)) == nullptr)
      throw FormatError("there is no " + road_id(name).text());
    if (road == nullptr) return std::nullopt;
    roads.push_back(driven_road(world, road - world.network.roads.data()));
  }
  if (route.via.empty() && route.streets.empty()) return drive_along(roads, route.closed);
  std::vector<Leg> legs;
  for (const auto& [road, from_m, to_m] : find_way(world, route))
    legs.push_back({driven_road(world, road), from_m, to_m});
  return drive_legs(std::move(legs), route.closed);
}

}  // namespace bakewell
