#pragma once

#include <optional>
#include <string>

#include "assets/build.h"
#include "report/exhibit.h"
#include "report/preview.h"

namespace bakewell {

/// How far a route's waypoints have moved from the published ones, in words. Nothing if they have not.
std::optional<std::string> describe_route_movement(const Build& build, const Asset& route);

void exhibit_route(Build& build, const Asset& asset, ExhibitWriter& writer);
void add_routes_to_preview(const Build& build, Preview& preview);

}  // namespace bakewell
