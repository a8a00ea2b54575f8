#pragma once

#include <string>
#include <vector>

#include "geometry/characters/anatomy.h"

namespace bakewell {

struct GarmentPiece {
  std::string name;
  Model model;
  /// How many levels the artist gave it. Past those it is gone, or else repeats its last.
  int own_levels = 0;
  bool repeats = false;
  double share_of_body = 0;  ///< Its area, over the body's.
};

/// Takes the garments out of a model that has its body and its garments as nodes. It must have no impostor.
std::vector<GarmentPiece> take_garments(Model& model, bool has_authored_levels);

}  // namespace bakewell
