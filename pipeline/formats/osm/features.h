#pragma once

#include <vector>

#include "formats/geojson.h"
#include "formats/osm/map.h"

namespace bakewell {

// In degrees. Each has the property `osm_id`, and its tags under `tags`.

std::vector<GeoFeature> points_of_osm(const OsmMap& map);

/// The ways that have tags. One is cut wherever the file lacks a node, as nobody knows where it ran there.
/// Throws FormatError if the file was saved without what makes them lines.
std::vector<GeoFeature> lines_of_osm(const OsmMap& map);

/// Each has the numbers of its ways, with semicolons between, as the properties `from`, `via` and `to`. Its one point
/// is where its turn is made. It has none if its members do not meet.
std::vector<GeoFeature> restrictions_of_osm(const OsmMap& map);

}  // namespace bakewell
