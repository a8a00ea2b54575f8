#pragma once

#include <vector>
#include "assets/build.h"
#include "kinds/character/facts.h"

namespace bakewell {

/// The shapes of a character's skinned meshes, and which level of each goes with each of the body's.
class Wardrobe {
 public:
  Wardrobe(const Build& build, const CharacterFacts& character);

  /// Of all that `find_penetrations` depends on.
  Hash hash() const { return hash_values(garments_); }
  /// The rest need this first.
  void load(const Build& build);

  int level_count() const { return count_of(garments_.front().levels); }
  /// 0 is the body, and then come the outfits. Empty for one that has no such level, or no skin.
  Shape shape_of(size_t garment, int body_level) const;
  size_t garment_count() const { return garments_.size(); }

  std::vector<LevelPenetration> find_penetrations() const;

 private:
  struct Garment {
    Hash blob;
    std::vector<int> levels;  ///< -1 where it has none of its own, or an impostor.
  };

  std::vector<Garment> garments_;
  std::vector<Model> models_;
};

}  // namespace bakewell
