#pragma once

#include <array>
#include <string>
#include <vector>
#include "geometry/meshes/bvh.h"

namespace bakewell {

/// Where a body comes through one level of an outfit.
struct Penetration {
  double share = 0;  ///< Of the skin that the outfit covered at level 0.
  double area_m2 = 0;
  double depth_m = 0;
  std::string bone;  ///< The one that moves the deepest place most.
  std::vector<std::array<float, 3>> places;
};

/// The skin that an outfit covers at level 0, at the bind pose.
class CoveredSkin {
 public:
  /// `body` must outlive it.
  CoveredSkin(const Model& body, const Shape& outfit, size_t sample_count);

  /// Counts only what is over 3 mm deep.
  Penetration penetration(const Shape& body_level, const Shape& outfit_level) const;

  /// Moves the skinned parts of an outfit's level outward, where the body would come through them, by up to 1% of its
  /// size. Its parts say level 0.
  void lift(const Shape& body_level, const Model& outfit, std::vector<Part>& outfit_level) const;

 private:
  struct Spot {
    glm::vec3 place;
    glm::vec3 normal;
    float gap_m = 0;   ///< To the cloth.
    float facing = 0;  ///< Of the cloth, which may be inside out.
    size_t triangle = 0;
  };

  /// How far the skin stands out of the cloth at a spot, at some level.
  struct Poke {
    const Spot* spot = nullptr;
    float skin_m = 0;  ///< Along the spot's normal.
    float depth_m = 0;
    size_t cloth_triangle = 0;
  };

  std::vector<Poke> pokes(const Bvh& skin, const Bvh& cloth, float least_depth_m) const;
  std::string bone_at(const Spot& spot) const;

  const Model& body_;
  Shape finest_;
  float reach_m_ = 0;
  std::vector<Spot> spots_;  ///< Less those beside skin that is through the cloth already.
  size_t covered_count_ = 0;
  double area_a_spot_m2_ = 0;
};

}  // namespace bakewell
