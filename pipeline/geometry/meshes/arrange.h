#pragma once

#include <optional>
#include <vector>

#include "geometry/meshes/model.h"

namespace bakewell {

/// Gives each level of each mesh a node of its own, named `..._LOD<n>`, and drops nodes that serve nothing.
/// With `only_level`, the other levels are left out.
Model arrange_levels(Model model, std::optional<int> only_level = std::nullopt);

/// Takes an arranged model's lower levels out of the scene and links them from level 0, as MSFT_lod does.
/// `screen_sizes` says where each level takes over.
void link_levels(Model& model, const std::vector<double>& screen_sizes);

/// Puts a model's top-level nodes under one root if it has a skin, as glTF wants a skin's joints to share one.
void give_skins_a_root(Model& model);

}  // namespace bakewell
