#pragma once

#include <vector>

#include "geometry/roads/network/network.h"

namespace bakewell {

/// Makes a road follow the major road at each of its junctions and merges. There it loses its camber, and its weight in
/// the blend. `contacts` are those of its cross-sections, and `roles` are for each of its stations.
void shape_platforms(const Network& network, int road, const StationPairs& contacts, std::vector<StationRole>& roles);

/// How far to the side a station's surface reaches, with the corners of any junction there.
double platform_reach_m(const Network& network, int station);

/// Whether two stations in contact belong to roads that merge or diverge there, and not to two that join end to end.
bool are_merging(const Network& network, int a, int b);

}  // namespace bakewell
