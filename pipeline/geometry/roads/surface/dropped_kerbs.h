#pragma once

#include "geometry/roads/surface/piece.h"

namespace bakewell {

/// Lowers the kerbs at each of a segment's crossings, and ramps the footway down to them. Faces are split to suit.
void drop_kerbs(Piece& piece, const Segment& segment);

}  // namespace bakewell
