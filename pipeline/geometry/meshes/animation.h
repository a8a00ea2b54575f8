#pragma once

#include <vector>
#include "geometry/meshes/transforms.h"

namespace bakewell {

/// A channel's value at any time, as glTF blends its keys.
std::vector<double> value_at(const Channel& channel, double time_s);
glm::dquat rotation_at(const Channel& channel, double time_s);

/// Leaves rising times from 0 on, unit rotations, and only channels that have something to move.
/// Throws FormatError.
void tidy_animations(Model& model);

}  // namespace bakewell
