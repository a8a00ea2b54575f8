#pragma once

#include "geometry/roads/piece.h"

namespace bakewell {

/// Lowers the kerbs at each of a strand's crossings, and ramps the footway down to them. Faces are split to suit.
void drop_kerbs(Piece& piece, const Strand& strand);

}  // namespace bakewell
