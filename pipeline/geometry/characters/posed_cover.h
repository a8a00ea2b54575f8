#pragma once

#include <vector>

#include "geometry/characters/covered_skin.h"
#include "geometry/characters/garment.h"

namespace bakewell {

/// Whether the cloth goes round a spot's limb, as a sleeve does and a cape does not.
bool is_wrapped(SampledSkin& skin, const Bvh& cloth, size_t spot);

/// Follows the skin that an outfit covers in the bind pose into other poses.
class PosedCover {
 public:
  /// All but `layers`, which are the spots to follow, must outlive it. `cloth` is the outfit's level 0 on
  /// the body in its bind pose.
  PosedCover(SampledSkin& skin, std::vector<CoveredSkin::Layer> layers, const Garment& garment, const Bvh& cloth);

  /// A quick guess at the share that `pokes` would find, which errs high. It follows a few points of the cloth alone.
  double suspect_share(const std::vector<Triangle>& posed_skin, const Frames& outfit_frames) const;

  /// Where the skin has come through the cloth, or has left a sleeve that stayed behind, and the body does not hide it.
  std::vector<Poke> pokes(const Bvh& posed_skin, const Bvh& posed_cloth) const;

 private:
  /// A spot, and the point of the cloth over it.
  struct Pair {
    CoveredSkin::Layer layer;
    glm::vec2 on_skin;  ///< The weights of its triangle's second and third corners.
    glm::vec2 on_cloth;
  };

  Pair pair_of(const CoveredSkin::Layer& layer) const;

  SampledSkin& skin_;
  std::vector<CoveredSkin::Layer> layers_;

  const Bvh& cloth_;
  std::vector<Pair> probes_;
  Model probed_;  ///< The corners of the cloth's triangle for each probe.
};

}  // namespace bakewell
