#pragma once

#include <optional>
#include "geometry/meshes/skinning.h"

namespace bakewell {

struct TidyOptions {
  Names node_patterns;
  std::optional<int> most_influences;  ///< Without it, four are kept and the rest are a loss.
  bool is_gltf = true;  ///< Other formats bind a skin where its node is, and leave open how to shade without normals.
};

/// Checks a freshly read model's parts, then welds them, settles their skins and assigns their levels, so that all
/// later code can trust them. Its animations are made ready to write. Throws FormatError.
WeightFaults tidy_meshes(Model& model, const TidyOptions& options = {});

/// Leaves only the nodes and their animations. A mesh shrinks to one triangle of no size, which holds its level and the
/// names of its morph targets. Throws FormatError.
void tidy_clips(Model& model);

/// Those of the file, its nodes, its clips and the materials in use.
Losses losses_of(const Model& model);

/// Sorted, with those of variants.
std::vector<int> materials_in_use(const Model& model);

}  // namespace bakewell
