#pragma once

#include <cstdint>
#include <optional>
#include <vector>
#include "geometry/levels/triangle_tree.h"

namespace bakewell {

/// Gives UVs to a level whose triangles have crossed the seams of its part. Each triangle takes one island, the one
/// under its middle, and stays inside that. So a texture may stretch, but never shows what lies between its islands.
class UvProjector {
 public:
  /// `source` must outlive it.
  explicit UvProjector(const Part& source);

  Part project(const Part& level) const;

 private:
  /// The nearest to `point` that can be reached from a triangle without crossing a seam.
  /// `known` is where another walk to that point ended, if any has.
  size_t walk(size_t start, const glm::vec3& point, std::optional<size_t> known, std::vector<size_t>& seen) const;

  const Part& source_;
  TriangleTree tree_;
  std::vector<uint32_t> knot_of_;  ///< For each corner, a number that it shares with those of the same place and UVs.
  std::vector<std::vector<uint32_t>> triangles_at_;  ///< Each knot.
};

}  // namespace bakewell
