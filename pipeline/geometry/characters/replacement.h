#pragma once

#include "geometry/characters/covered_skin.h"
#include "geometry/characters/fitted_body.h"

namespace bakewell {

/// The pieces of a body that an outfit is another version of, and is not worn over. `own_names` are those of the
/// outfit's file and nodes.
Names replaced_pieces(const FittedBody& body, const CoveredSkin& cover, const Names& own_names);

}  // namespace bakewell
