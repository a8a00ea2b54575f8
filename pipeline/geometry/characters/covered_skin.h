#pragma once

#include <array>
#include <string>
#include <vector>
#include "geometry/characters/sampled_skin.h"

namespace bakewell {

/// A spot at which the skin stands out of the cloth.
struct Poke {
  size_t spot = 0;
  glm::vec3 place;
  float depth_m = 0;
  size_t cloth_triangle = 0;
};

/// How an outfit lies on a body's skin at level 0, and where lower levels lose that cover.
class CoveredSkin {
 public:
  struct Layer {
    size_t spot = 0;
    Bvh::Crossing cloth;  ///< The outermost, along the spot's normal. It may be inside out.
  };

  /// `skin` must outlive it. It looks at no more than `most_spots` of those near the cloth.
  CoveredSkin(SampledSkin& skin, const Bvh& cloth, size_t most_spots);

  // Spots that the body itself hides are in none of these.
  const std::vector<Layer>& covered() const { return covered_; }
  const std::vector<Layer>& sunken() const { return sunken_; }  ///< Where the cloth is in the skin, or under it.
  const std::vector<size_t>& bare() const { return bare_; }
  double area_a_spot_m2() const { return area_a_spot_m2_; }
  bool has_every_spot() const { return area_a_spot_m2_ == skin_.area_a_spot_m2(); }

  /// Leaves out the spots for which `is_gone` holds.
  template <class IsGone>
  void forget(const IsGone& is_gone) {
    for (std::vector<Layer>* layers : {&covered_, &sunken_, &sound_})
      std::erase_if(*layers, [&](const Layer& layer) { return is_gone(layer.spot); });
    std::erase_if(bare_, is_gone);
  }

  /// Those that are covered, less any beside skin that is through the cloth already.
  const std::vector<Layer>& sound() const { return sound_; }

  /// Of sound spots, where a level of the body is over 3 mm through that cloth.
  std::vector<Poke> pokes(int body_level, const Bvh& cloth) const;
  /// Of the covered skin.
  double share_of(size_t spot_count) const;

  /// Moves an outfit's level outward, where the body would come through it, by up to 1% of the body's size. Its parts
  /// say level 0.
  void lift(int body_level, const Model& outfit, std::vector<Part>& outfit_level) const;

 private:
  std::vector<Poke> pokes_deeper_than(float least_depth_m, int body_level, const Bvh& cloth) const;
  void find_sound_spots();

  SampledSkin& skin_;
  std::vector<Layer> covered_;
  std::vector<Layer> sunken_;
  std::vector<size_t> bare_;
  std::vector<Layer> sound_;
  double area_a_spot_m2_ = 0;
};

}  // namespace bakewell
