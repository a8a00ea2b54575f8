#pragma once

#include <string>
#include <vector>

#include "geometry/characters/anatomy.h"

// Which meshes are whole characters, and which of those wear each of the rest.

namespace bakewell {

struct CastMember {
  std::string file_name;  ///< Without its folder or ending.
  const Anatomy* anatomy = nullptr;
  bool is_declared_body = false;
};

struct Cast {
  /// In rising order. A mesh of very few bones is among them only if it has something to wear.
  std::vector<size_t> bodies;
  /// For each member, the meshes that it wears.
  std::vector<std::vector<size_t>> outfits;
  /// The garments whose skeleton no body has.
  std::vector<size_t> unworn;
};

/// A garment goes to the bodies whose skeleton it is bound to, and of those, to the ones that its bones fit best.
/// Where the parts of a kit have no whole character among them, the torso stands for the body.
Cast cast_of(const std::vector<CastMember>& members);

}  // namespace bakewell
