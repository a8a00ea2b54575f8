#pragma once

#include <vector>
#include "core/text.h"
#include "geometry/meshes/model.h"

namespace bakewell {

/// What of a model its artist has asked to lose detail last.
struct Protection {
  /// Patterns match the names of materials, and of nodes or bones with all that is under them.
  static Protection of(const Model& model, const Names& material_names, const Names& patterns);

  /// Whether its node or its material is protected.
  bool covers(const Part& part) const;
  /// For each vertex of those parts in turn, or empty if nothing is protected. A bone protects the vertices that it and
  /// its like have at least half the weight of.
  std::vector<bool> of_vertices(const Model& model, const std::vector<Part>& parts) const;

  std::vector<bool> nodes;
  std::vector<bool> materials;
  Names unused_patterns;  ///< Those that protect nothing of LOD 0.
};

}  // namespace bakewell
