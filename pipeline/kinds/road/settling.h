#pragma once

#include "assets/build.h"

namespace bakewell {

/// Joins, elevations and surfaces the roads, leaving out those that must be refused until the rest stand.
void settle_roads(Build& build);

}  // namespace bakewell
