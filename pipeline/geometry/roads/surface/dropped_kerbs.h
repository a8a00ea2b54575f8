#pragma once

#include "geometry/roads/surface/piece.h"

namespace bakewell {

/// Lowers the kerbs at some crossings of one road, and ramps the footway down to them. Faces are split to suit.
void drop_kerbs(Piece& piece, const CrossSection& section, const std::vector<Crossing>& crossings);

}  // namespace bakewell
