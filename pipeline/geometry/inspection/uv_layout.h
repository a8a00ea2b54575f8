#pragma once

#include <vector>

#include "geometry/meshes/model.h"

namespace bakewell {

/// How fit one UV set is for a lightmap.
struct UvLayout {
  double beyond = 0;           ///< How far it reaches outside 0 to 1.
  double overlap_share = 0;    ///< Of the texels that it covers, at 512 a side, those that it covers twice.
  double collapsed_share = 0;  ///< Of the surface, that which has no area in this set.
};

/// Of parts that share one lightmap. Each must have that set.
UvLayout measure_uv_layout(const std::vector<const Part*>& parts, size_t set);

/// The sum of its triangles' areas in that set, or 0 if it has none such.
double uv_area_of(const Part& part, size_t set);

}  // namespace bakewell
