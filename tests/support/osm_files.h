#pragma once

#include <string>
#include <vector>

#include "formats/osm/map.h"

namespace bakewell {

/// Each keeps the order that it is given.
std::string osm_xml_of(const std::vector<OsmElement>& elements);
std::string osm_pbf_of(const std::vector<OsmElement>& elements);
std::string overpass_json_of(const std::vector<OsmElement>& elements);

OsmMap osm_map_in(const std::string& bytes, const Box& area_deg = {{-180, -90}, {180, 90}});

}  // namespace bakewell
