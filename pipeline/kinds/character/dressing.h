#pragma once

#include "assets/build.h"
#include "kinds/character/facts.h"

namespace bakewell {

/// Pairs the levels of a character's body and outfits. If it finds its own outfits, it also gains the garments that are
/// nodes of its body's mesh.
void gather_shapes(Build& build, const AssetId& id, CharacterFacts& character);

/// Tries each outfit on the body, in a step of its own.
void fit_outfits(Build& build, const AssetId& id, CharacterFacts& character);

/// Empty for a part with no shape.
Model model_of(const Build& build, const PartShape& shape);

}  // namespace bakewell
