#include "kinds/route/way.h"

#include <fmt/format.h>

#include "core/encoding.h"
#include "core/errors.h"
#include "geometry/roads/plan/frames.h"
#include "geometry/traffic/along.h"
#include "geometry/traffic/way_finder.h"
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
  const WayFinder finder(all.roads, all.intersections, route.vehicle);
  if (!route.via.empty()) return finder.through(route.via, route.closed);
  std::vector<WayFinder::Street> streets;
  for (const std::string& name : route.along) streets.push_back(street_named(all, name, contains(route.streets, name)));
  return finder.along(streets, route.closed);
}

double length_of_m(const std::vector<WayLeg>& legs) {
  double length_m = 0;
  for (const WayLeg& leg : legs) length_m += std::abs(leg.to_m - leg.from_m);
  return length_m;
}

/// `leg` is along the road as it was drawn.
bool is_built(const World& world, const Road& drawn, const WayLeg& leg) {
  const auto settled = world.find_road(drawn.name);
  if (!settled || !settled->road->spec.is_cut()) return settled.has_value();
  const auto is_kept = [&](double chainage_m) {
    return nearest_foot(settled->road->plan.frames, frame_at(drawn.plan.frames, chainage_m).at).distance_m < 1;
  };
  return is_kept(leg.from_m) && is_kept(leg.to_m);
}

/// Nothing if it would use no refused road, or would have no way even with them.
std::optional<Detour> detour_of(Build& build, const RouteSpec& route) {
  const RoadSet& drawn = roads_as_drawn(build);
  if (drawn.roads.empty()) return std::nullopt;
  try {
    const std::vector<WayLeg> legs = find_way(drawn, route);
    Detour detour{.wanted_length_m = length_of_m(legs)};
    for (const WayLeg& leg : legs) {
      const Road& road = drawn.roads[leg.road];
      if (is_built(build.world(), road, leg) || contains(detour.refused_roads, road_id(road.name))) continue;
      if (detour.refused_roads.empty()) detour.at = frame_at(road.plan.frames, leg.from_m).at;
      detour.refused_roads.push_back(road_id(road.name));
    }
    return detour.refused_roads.empty() ? std::nullopt : std::optional(detour);
  } catch (const FormatError&) {
    return std::nullopt;
  }
}

/// Among the roads that are built.
std::vector<WayLeg> find_built_way(Build& build, const RouteSpec& route, std::optional<Detour>& detour) {
  detour = detour_of(build, route);
  try {
    std::vector<WayLeg> legs = find_way(all_settled_roads(build), route);
    if (detour) detour->length_m = length_of_m(legs);
    return legs;
  } catch (const FormatError&) {
    if (!detour) throw;
    throw FormatError(
        fmt::format("it needs {}, which cannot be built there", listed(texts_of(detour->refused_roads), 4)));
  }
}

std::optional<Breach> breach_of(const World& world, const RouteSpec& route, const std::vector<Leg>& legs) {
  Names names = route.along;
  // A restriction names the roads that it leads to, which must be there for it to hold.
  for (const Leg& leg : legs) {
    for (const TurnRestriction& restriction : leg.driven.road->spec.law.restrictions) {
      if (world.find_road(restriction.to)) names.push_back(restriction.to);
    }
  }
  sort_unique(names);
  std::vector<WayLeg> numbered;
  for (const Leg& leg : legs) {
    const auto road = std::lower_bound(names.begin(), names.end(), leg.driven.road->name) - names.begin();
    numbered.push_back({static_cast<int>(road), leg.from_m, leg.to_m});
  }
  Names absent;
  return first_breach(gather_road_set(world, names, absent), numbered, route.vehicle, route.closed);
}

}  // namespace

std::vector<DrawnPoint> follow_roads(Build& build, const RouteSpec& route, WayRemarks& remarks) {
  const World& world = build.world();
  std::vector<DrivenRoad> roads;
  for (const std::string& name : route.along) {
    if (contains(route.streets, name)) continue;
    const auto road = world.find_road(name);
    if (!road && build.find(road_id(name)) == nullptr) throw FormatError("there is no " + road_id(name).text());
    if (!road) throw FormatError(fmt::format("it needs {}, which cannot be built", road_id(name).text()));
    if (road->road->spec.is_cut())
      throw FormatError(fmt::format("it needs all of {}, which is cut at a hole in the ground", road_id(name).text()));
    roads.push_back({road->road, road->centre_z});
  }
  if (route.via.empty() && route.streets.empty()) {
    const std::vector<Leg> legs = plan_legs(roads, route.closed);
    remarks.breach = breach_of(world, route, legs);
    return drive_legs(legs, route.closed);
  }
  const RoadSet& all = all_settled_roads(build);
  std::vector<Leg> legs;
  for (const auto& [road, from_m, to_m] : find_built_way(build, route, remarks.detour))
    legs.push_back({{&all.roads[road], &all.centre_z[road]}, from_m, to_m});
  return drive_legs(std::move(legs), route.closed);
}

}  // namespace bakewell
