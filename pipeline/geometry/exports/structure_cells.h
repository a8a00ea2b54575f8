#pragma once

#include "geometry/exports/road_cells.h"
#include "geometry/structures/form.h"

namespace bakewell {

/// As `cut_into_cells`. A wall is cut at one of its sections, which every level keeps.
std::vector<RoadCell> cut_structure(const StructureForm& form, const CellGrid& grid, const RoadThinning& thinning);

}  // namespace bakewell
