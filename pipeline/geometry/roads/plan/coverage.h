#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "core/box_index.h"
#include "geometry/roads/plan/road.h"

namespace bakewell {

/// A bit for each of the 8 by 8 squares of a cell.
using SquareMask = uint64_t;

/// Roughly where something lies, by cell. It is so coarse that a small edit seldom changes it.
using Coverage = std::map<Cell, SquareMask>;

Coverage coverage_of(const std::vector<Box>& areas);

/// With a margin, so that two roads whose coverages share no square can neither meet nor touch.
Coverage coverage_of(const Road& road);

}  // namespace bakewell
