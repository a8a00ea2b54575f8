#pragma once

#include <vector>
#include "geometry/meshes/transforms.h"

namespace bakewell {

/// A channel's value at any time, as glTF blends its keys.
std::vector<double> value_at(const Channel& channel, double time_s);
glm::dquat rotation_at(const Channel& channel, double time_s);

/// Sets what the clip animates of each node's transform. `locals` has one for each node.
void play(const Animation& clip, double time_s, std::vector<Transform>& locals);

double duration_s_of(const Animation& clip);

/// Leaves rising times from 0 on, unit rotations, and only channels that have something to move.
/// Throws FormatError.
void tidy_animations(Model& model);

}  // namespace bakewell
