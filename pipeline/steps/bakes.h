#pragma once

#include <optional>
#include <vector>

#include "geometry/survey/region.h"
#include "steps/world.h"
#include "validators/bakes/rules.h"

// Whatever is baked on to the finished world.

namespace bakewell {

void build_bakes(Build& build, World& world, const Wanted& wanted);

/// Where a route or a placement will look at the world, which need only be settled.
std::vector<Vec2> route_places(Build& build, const World& world, const Declared<RouteSpec>& route);
std::vector<Vec2> placement_places(Build& build, const Declared<PlacementSpec>& placement);

/// Returns the route's path in plan, which is empty if it has none.
std::vector<Vec2> build_route(Build& build, World& world, const Declared<RouteSpec>& route);
void build_placement(Build& build, World& world, const Declared<PlacementSpec>& placement);
/// `corridor` is the path of the route that its region follows, if it follows one.
void build_bake(Build& build, World& world, const Declared<BakeSpec>& bake, const std::vector<Vec2>& corridor);

/// The points of a manifest or of a file. Reports a file that gives too few, and then gives nothing.
std::optional<Computed<std::vector<DrawnPoint>>> read_point_source(Build& build, const Subject& subject,
                                                                   const PointSource& source, size_t least);

/// Flags readings of terrain that cannot be the real ground.
Findings check_terrain_readings(Build& build, World& world, const Subject& subject,
                                const std::vector<Reading>& readings);

}  // namespace bakewell
