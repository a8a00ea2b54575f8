#pragma once

#include <vector>

#include "formats/network_source.h"

namespace bakewell {

/// Gives each of a map's turn restrictions to the road from which its turn is made, and counts those that fit none.
/// They name other roads by their ids.
void add_turn_restrictions(const std::vector<GeoFeature>& features, const NetworkSource& network, const TagTable& table,
                           NetworkRoads& roads);

}  // namespace bakewell
