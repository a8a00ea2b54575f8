#include "kinds/route/way.h"

#include <fmt/format.h>

#include "core/encoding.h"
#include "core/errors.h"
#include "geometry/exports/way_finder.h"
#include "geometry/survey/along.h"
#include "kinds/road/road_sets.h"
#include "world/world.h"

namespace bakewell {
namespace {

WayFinder::Street street_named(const RoadSet& all, const std::string& name, bool is_street) {
  WayFinder::Street street{name};
  Names known;
  for (const Road& road : all.roads) {
    street.has_road.push_back(is_street ? folded_case(road.spec.street) == folded_case(name) : road.name == name);
    append(known, Names{road.spec.street, road.name});
  }
  if (contains(street.has_road, true)) return street;
  throw FormatError(
      fmt::format("no road that is built has the name or street '{}'.{}", name, did_you_mean(name, known)));
}

std::vector<WayLeg> find_way(const RoadSet& all, const RouteSpec& route) {
  const WayFinder finder(all.roads, all.intersections);
  if (!route.via.empty()) return finder.through(route.via, route.closed);
  std::vector<WayFinder::Street> streets;
  for (const std::string& name : route.along) streets.push_back(street_named(all, name, contains(route.streets, name)));
  return finder.along(streets, route.closed);
}

}  // namespace

std::optional<std::vector<DrawnPoint>> follow_roads(Build& build, const RouteSpec& route) {
  const World& world = build.world();
  std::vector<DrivenRoad> roads;
  for (const std::string& name : route.along) {
    if (contains(route.streets, name)) continue;
    const auto road = world.find_road(name);
    if (!road && build.find(road_id(name)) == nullptr) throw FormatError("there is no " + road_id(name).text());
    if (!road) return std::nullopt;
    roads.push_back({road->road, road->centre_z});
  }
  if (route.via.empty() && route.streets.empty()) return drive_along(roads, route.closed);
  const RoadSet& all = all_settled_roads(build);
  std::vector<Leg> legs;
  for (const auto& [road, from_m, to_m] : find_way(all, route))
    legs.push_back({{&all.roads[road], &all.centre_z[road]}, from_m, to_m});
  return drive_legs(std::move(legs), route.closed);
}

}  // namespace bakewell
