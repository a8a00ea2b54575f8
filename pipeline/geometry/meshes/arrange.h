#pragma once

#include <optional>
#include <vector>
#include "geometry/meshes/model.h"

namespace bakewell {

struct Arrangement {
  std::optional<int> only_level;  ///< Leaves the other levels out.
  bool names_only_level = false;  ///< Names the nodes for their level even if there is just one.
};

/// Gives each level of each mesh a node named `..._LOD<n>`: the one that the artist gave it, or a new one under the
/// mesh's own. A model of one level keeps its nodes as they are.
Model arrange_levels(Model model, const Arrangement& arrangement = {});

/// Takes an arranged model's lower levels out of the scene and links them from level 0, as MSFT_lod does.
/// `screen_sizes` says where each level takes over.
void link_levels(Model& model, const std::vector<double>& screen_sizes);

}  // namespace bakewell
