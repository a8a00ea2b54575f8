#pragma once

#include <vector>

#include "geometry/cells/far_mesh.h"
#include "geometry/cells/viewing.h"

namespace bakewell {

/// What stands for some props in a proxy, in at most that many triangles. Those that are too small to see are left out.
/// If the rest do not fit, any that stand out keep their shapes. The others are gathered by the squares of a grid, each
/// into a mound of their height, area and colour. So a forest stays a forest.
std::vector<FarMesh> fit_props(std::vector<FarMesh> props, const Detail& detail, size_t triangle_limit);

}  // namespace bakewell
