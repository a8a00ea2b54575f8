#pragma once

#include <vector>

#include "formats/network_source.h"

// A main road has verges in the country, and footways where its map shows a town.

namespace bakewell {

/// By its speed limit and its lighting.
bool has_town_speed(const RoadSpec& road, const TagReading& reading, const TownSigns& town);

/// For the roads that have a mapped footway beside them, or a crossing. They must have their crossings.
void add_town_footways(const std::vector<GeoFeature>& features, const PointUnits& units, const TagTable& table,
                       std::vector<NetworkRoads::Entry>& roads);

}  // namespace bakewell
