#pragma once

#include "geometry/raster/materials.h"

namespace bakewell {

/// Pictures of a model's level 0 from eight sides, each for one card.
struct ImpostorAtlas {
  Thumbnail colour;   ///< With alpha.
  Thumbnail normals;  ///< In each card's tangent space.
};

ImpostorAtlas render_impostor(const Model& model, const Materials& materials);

/// Three upright planes and a level one through the model's middle, with a card on each side of each. They are in the
/// model's space, and have no node or material yet.
Part impostor_cards(const Model& model);

}  // namespace bakewell
