#pragma once

#include <vector>

#include "geometry/characters/covered_skin.h"

namespace bakewell {

/// Of the places where cloth lies over 3 mm under the skin at level 0, those with cloth on nearly every side, which a
/// player sees as holes. The rest are hems, cuffs and the roots of hair, which are meant to be tucked in.
std::vector<Poke> holes_in_cloth(const SampledSkin& skin, const CoveredSkin& cover);

/// All such places.
std::vector<Poke> sunken_places(const SampledSkin& skin, const CoveredSkin& cover);

}  // namespace bakewell
