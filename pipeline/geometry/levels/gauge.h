#pragma once

#include <deque>
#include <vector>
#include "geometry/levels/silhouette.h"
#include "geometry/levels/triangle_tree.h"

namespace bakewell {

/// Compares levels with one level 0, at rest and, if it has a skin, in two bent poses.
class Gauge {
 public:
  /// `model` and `looks` must outlive it. The `still` bones are not bent, as some level does not animate them.
  Gauge(const Model& model, const Looks& looks, const Names& still);

  Overlap cover_by(const std::vector<Part>& parts, int level) const;
  /// The least that is kept in a bent pose. 1 with no skin.
  double bent_silhouette(const std::vector<Part>& parts, int level) const;
  /// The distance within which 99% of a sample of each surface lies from the other, in the worst pose.
  double error_m(const std::vector<Part>& parts, int level) const;

 private:
  struct Reference {
    BoneMoves bend;
    Silhouette silhouette;
    TriangleTree tree;
    std::vector<glm::vec3> samples;
  };

  const Model& model_;
  std::deque<Reference> poses_;  ///< The first is at rest.
};

}  // namespace bakewell
