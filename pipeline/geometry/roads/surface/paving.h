#pragma once

#include <optional>
#include <vector>

#include "geometry/planar/triangulate.h"
#include "geometry/roads/surface/footprint.h"

namespace bakewell {

/// What covers a triangle.
struct Cover {
  Paving paving = Paving::carriageway;
  int carriageway = 0;  ///< Which of the footprint's.
  friend auto operator<=>(const Cover&, const Cover&) = default;
};

struct PavedPlan {
  Triangulation mesh;
  std::vector<std::optional<Cover>> covers;  ///< For each triangle; nothing off the road.
};

/// Triangulates a footprint, finely enough to follow its surface, and says what covers each triangle.
PavedPlan pave(const Footprint& footprint, const PatchPlan& plan);

}  // namespace bakewell
