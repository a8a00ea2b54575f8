#pragma once

#include <vector>

#include "assets/asset.h"
#include "assets/build.h"
#include "kinds/route/spec.h"
#include "manifest/project.h"

namespace bakewell {

void build_route(Build& build, const Declared<RouteSpec>& route, Asset& asset);

/// Where a route will look at the world, which need only be settled.
std::vector<Vec2> route_places(Build& build, const Declared<RouteSpec>& route);

}  // namespace bakewell
