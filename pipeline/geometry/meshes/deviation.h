#pragma once

#include <vector>

#include "geometry/meshes/model.h"

namespace bakewell {

/// For each level, the distance from its surface within which 99% of a sample of level 0's vertices lie.
/// It is measured, so authored and generated levels are judged alike.
std::vector<double> level_deviations_m(const Model& model);

}  // namespace bakewell
