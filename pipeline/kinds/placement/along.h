#pragma once

#include <optional>
#include <vector>

#include "assets/build.h"
#include "kinds/placement/spec.h"

namespace bakewell {

/// The seats beside each road that is named and is published, in order. Nothing if a name is unknown, which is
/// reported.
std::optional<Computed<std::vector<Seat>>> seat_along_roads(Build& build, const PlacementSpec& spec, Asset& asset);

/// All the ground that it may read.
std::vector<Box> ground_along_roads(const Build& build, const PlacementSpec& spec);

}  // namespace bakewell
