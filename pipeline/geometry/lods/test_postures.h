#pragma once

#include <string>
#include <vector>
#include "geometry/meshes/shape.h"

namespace bakewell {

/// The postures in which a model's LODs are compared. The first is at rest. A model with a skin or morphs has two more,
/// in which every joint but the `still` ones is bent about an axis that its name decides, and half of the morphs apply.
std::vector<Posture> test_postures(const Model& model, const Names& still);

/// A fixed direction for each name.
glm::dvec3 direction_for(const std::string& name);

}  // namespace bakewell
