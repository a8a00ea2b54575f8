#pragma once

#include <vector>

#include "geometry/roads/surface/piece.h"

namespace bakewell {

/// Sweeps the cross-section through a segment that touches no other. `planes` are of the stations that shape it.
/// Its first vertices are those of each frame in turn.
Piece sweep_ribbon(const Segment& segment, const std::vector<Plane>& planes, const EdgeSizes& sizes);

}  // namespace bakewell
