#pragma once

#include "geometry/meshes/skinning.h"

namespace bakewell {

/// Checks a freshly read model's parts, then welds them, settles their skins and assigns their levels, so that all
/// later code can trust them. Throws FormatError.
WeightFaults tidy_meshes(Model& model, const Names& node_patterns, bool skins_follow_nodes);

/// Leaves only the skeleton and its animations, with rising times and unit rotations. Throws FormatError.
void tidy_clips(Model& model);

}  // namespace bakewell
