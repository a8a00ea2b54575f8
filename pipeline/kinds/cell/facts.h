#pragma once

#include "geometry/cells/cell_cost.h"

namespace bakewell {

/// Facts of a cell with those that are streamed in with it.
struct CellLoad {
  StreamingLoad load;
  double range_m = 0;
  Box bounds;
};

}  // namespace bakewell
