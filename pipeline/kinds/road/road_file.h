#pragma once

#include <vector>

#include "core/json.h"
#include "geometry/roads/lines.h"
#include "geometry/roads/road.h"

namespace bakewell {

/// What `roads/<name>.json` holds. `centre_z` is at each rib.
Json road_json(const Road& road, const std::vector<double>& centre_z, const LineSchedule& lines, bool drive_on_right);

}  // namespace bakewell
