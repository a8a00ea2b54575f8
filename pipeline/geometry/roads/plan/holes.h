#pragma once

#include <array>
#include <optional>
#include <vector>

#include "geometry/roads/plan/road.h"

namespace bakewell {

/// What the start and the end of a drawn road must lose, to leave its longest stretch that is clear of some holes in
/// the ground. Nothing if it cannot be cut, or if no such stretch is worth building.
std::optional<std::array<double, 2>> cut_at_holes(const Road& road, const std::vector<Box>& holes);

}  // namespace bakewell
