#pragma once

#include <optional>
#include <vector>

#include "geometry/exports/road_cells.h"
#include "kinds/road/surfaces.h"

namespace bakewell {

/// What is cut into cells: a structure, or else a surface.
struct CellSource {
  SurfaceRecipe surface;
  std::optional<Hash> structure_form;
};

std::vector<RoadCell> cut_source(StepContext& step, const CellSource& source, const CellGrid& grid,
                                 const RoadThinning& thinning);

}  // namespace bakewell
