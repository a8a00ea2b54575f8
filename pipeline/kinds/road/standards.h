#pragma once

#include "geometry/roads/plan/standards.h"
#include "manifest/setting.h"

// The keys of rules files that say how roads are built. Each lays one file over `standards` or `limits`.

namespace bakewell {

void read_road_standards(Settings& keys, RoadStandards& standards);
void read_road_limits(Settings& keys, RoadLimits& limits);

}  // namespace bakewell
