#pragma once

#include <string>

#include "assets/build.h"
#include "geometry/traffic/links.h"

namespace bakewell {

/// Settled roads with no heights, by their names, which are sorted. `absent` is as for `number_intersections`.
RoadSet gather_road_set(const World& world, const Names& names, Names& absent);

/// For whatever any road could change, such as the shortest way between two places.
const RoadSet& all_settled_roads(Build& build);

/// The same with the refused roads too, the cut ones whole, and no heights. It is empty if there are neither.
const RoadSet& roads_as_drawn(Build& build);

}  // namespace bakewell
