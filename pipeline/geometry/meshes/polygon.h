#pragma once

#include <cstdint>
#include <vector>
#include "geometry/meshes/transforms.h"

namespace bakewell {

/// Cuts a polygon, which may be concave, into two triangles fewer than it has corners. Gives the corners' numbers.
std::vector<uint32_t> triangulate_polygon(const std::vector<glm::dvec3>& corners);

}  // namespace bakewell
