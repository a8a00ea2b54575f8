#pragma once

#include <vector>

#include "formats/network_source.h"

namespace bakewell {

/// Gives a map's signals, signs, barriers and bus stops to their roads, and counts those that none can take.
void add_mapped_nodes(const std::vector<GeoFeature>& features, const NetworkSource& network, const TagTable& table,
                      NetworkRoads& roads);

}  // namespace bakewell
