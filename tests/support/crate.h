#pragma once

#include <string>

#include "geometry/meshes/transforms.h"

namespace bakewell {

/// A closed box that stands on the origin. Each face has a sixth of the UV square, in both of its sets.
Part make_box(double side_m = 1);
/// That on the node `Crate`, with a material whose colour map is that file, and with collision.
Model make_crate(const std::string& texture);

void turn_inside_out(Part& part);
void shift(Part& part, const glm::dvec3& step);

}  // namespace bakewell
