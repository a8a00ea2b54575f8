#pragma once

#include <vector>

#include "assets/build.h"
#include "geometry/inspection/inspection.h"
#include "geometry/survey/roadside.h"

namespace bakewell {

/// The places of those seats from which a mesh reaches into a carriageway, each with its road or junction. Every seat
/// must have a surface.
std::vector<std::pair<Vec2, AssetId>> seats_reaching_into_lanes(Build& build, const AssetId& placement,
                                                                const std::vector<Seat>& seats, const Inspection& mesh);

}  // namespace bakewell
