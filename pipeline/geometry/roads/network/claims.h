#pragma once

#include <vector>

#include "geometry/roads/network/network.h"

namespace bakewell {

/// The runs of a road's stations that junctions will take, in order. Intersections whose carriageways touch along the
/// road share one. `overlaps` are those of its cross-sections.
std::vector<JunctionClaim> find_claims(const Network& network, int road, const Overlaps& overlaps);

}  // namespace bakewell
