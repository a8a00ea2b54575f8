#pragma once

#include <vector>

#include "formats/network_source.h"

namespace bakewell {

/// Gives each crossing of a map to the road that it is on. It may be a tagged point, or a node of a tagged path.
void add_mapped_crossings(const std::vector<GeoFeature>& features, const PointUnits& units, const TagTable& table,
                          std::vector<NetworkRoads::Entry>& roads);

}  // namespace bakewell
