#pragma once

#include <vector>
#include "geometry/meshes/transforms.h"

namespace bakewell {

/// Whether a matrix does more than move, turn and scale along its own axes.
bool has_shear(const glm::dmat4& matrix);

/// Adds a node with that matrix as its transform, and returns its number. No glTF node can shear, so a matrix that
/// does is split between it and a new parent.
int add_node(Model& model, ModelNode node, const glm::dmat4& matrix);

/// Removes the other nodes, with their channels. They must have no part, joint or kept child.
/// Returns each node's new number, or -1.
std::vector<int> keep_nodes(Model& model, const std::vector<bool>& keep);

/// Puts a skin's top-level nodes under one root, as glTF wants a skin's joints to share one.
void give_skins_a_root(Model& model);

}  // namespace bakewell
