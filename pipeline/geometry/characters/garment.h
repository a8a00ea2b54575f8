#pragma once

#include <vector>

#include "geometry/meshes/bvh.h"
#include "geometry/meshes/skeleton.h"

namespace bakewell {

/// An outfit, with all that fitting needs of it on any body.
struct Garment {
  explicit Garment(Model outfit);
  Garment(const Garment&) = delete;
  Garment& operator=(const Garment&) = delete;
  ~Garment() = default;

  /// About how much memory it takes.
  size_t size_bytes() const;

  Model model;
  Skeleton skeleton;
  std::vector<int> weighted_nodes;  ///< At any level.
  // In its own bind pose.
  Shape finest;
  std::vector<Bvh> levels;
  double area_m2 = 0;
};

}  // namespace bakewell
