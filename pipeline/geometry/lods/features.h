#pragma once

#include <vector>
#include "geometry/lods/snapshot.h"

// What a player misses at once, though it is too small to show in a share of the picture.

namespace bakewell {

/// Pixels that hang together.
using Region = std::vector<int>;

/// The small patches whose colour stands out from all that is round them, such as eyes. The largest come first.
std::vector<Region> find_details(const Snapshot& finest);

/// Whether a LOD still shows a fair share of one of those.
bool shows_detail(const Snapshot& finest, const Region& detail, const Snapshot& lod);

/// The solid regions that a LOD lacks, and whose loss cuts the outline in two, as where a trunk is severed.
std::vector<Region> find_cuts(const Snapshot& finest, const Snapshot& lod);

}  // namespace bakewell
