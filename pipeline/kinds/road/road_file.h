#pragma once

#include <vector>

#include "core/json.h"
#include "geometry/roads/markings/lines.h"
#include "geometry/roads/plan/road.h"

namespace bakewell {

/// What `roads/<name>.json` holds. `centre_z` is at each frame.
Json road_json(const Road& road, const std::vector<double>& centre_z, const LineSchedule& lines);

}  // namespace bakewell
