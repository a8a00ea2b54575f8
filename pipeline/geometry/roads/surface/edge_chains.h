#pragma once

#include <map>
#include <vector>

#include "core/geometry.h"

namespace bakewell {

/// A length of a surface's outline, with the surface on its right.
struct OutlineEdge {
  Vec3 from;
  Vec3 to;
  bool is_raised = false;  ///< A footway or a kerb lies along it.
};

/// Finds how edges follow one another. Those at one place on different elevations do not.
class EdgeChains {
 public:
  explicit EdgeChains(std::vector<OutlineEdge> edges);

  /// Null if there is none.
  const OutlineEdge* leaving(Vec3 point) const { return find(by_start_, point, &OutlineEdge::from); }
  const OutlineEdge* reaching(Vec3 point) const { return find(by_end_, point, &OutlineEdge::to); }

  /// The longest runs, with each edge in one. A ring ends where it starts.
  std::vector<std::vector<OutlineEdge>> runs() const;

 private:
  using Index = std::multimap<Vec2, size_t>;
  const OutlineEdge* find(const Index& index, Vec3 point, Vec3 OutlineEdge::*end) const;

  std::vector<OutlineEdge> edges_;
  Index by_start_;
  Index by_end_;
};

}  // namespace bakewell
