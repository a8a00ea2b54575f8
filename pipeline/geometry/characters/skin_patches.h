#pragma once

#include <vector>

#include "geometry/characters/covered_skin.h"

namespace bakewell {

/// The places where cloth lies over 3 mm under the skin at level 0, less hems, cuffs and the roots of hair, which are
/// meant to be tucked in. A tuck lies beside bare skin. Unless `has_deep_tucks`, as the parts of a kit do, it is also
/// narrow.
std::vector<Poke> holes_in_cloth(const SampledSkin& skin, const CoveredSkin& cover, bool has_deep_tucks);

/// All such places.
std::vector<Poke> sunken_places(const SampledSkin& skin, const CoveredSkin& cover);

}  // namespace bakewell
