#pragma once

#include <string>
#include "core/text.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {

/// Fails the test if there is none.
int node_named(const Model& model, const std::string& name);

/// Each node as `parent>name`, or as its name alone at the top. Sorted.
Names family_of(const Model& model);

/// The kinds of loss, sorted, each once.
Names kinds_of(const Losses& losses);

/// Moves the model's nodes and morphs to where its first clip has them at that time.
Model posed_at(Model model, double time_s);

/// Where a point of that node's own space is.
glm::dvec3 place_of(const Model& model, const std::string& node, const glm::dvec3& point = glm::dvec3(0));

}  // namespace bakewell
