#pragma once

#include <vector>

#include "geometry/characters/sampled_skin.h"

namespace bakewell {

/// Some of a skin's spots, by place.
class SpotIndex {
 public:
  /// `skin` must outlive it.
  SpotIndex(const SampledSkin& skin, std::vector<size_t> spots);

  /// The places in its own list of those within that distance of a spot, less any on the far side of a limb.
  std::vector<size_t> near(size_t spot, float distance_m) const;

 private:
  const SampledSkin& skin_;
  std::vector<size_t> spots_;
  Bvh tree_;
};

}  // namespace bakewell
