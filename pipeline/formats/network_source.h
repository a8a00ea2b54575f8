#pragma once

#include <string>
#include <vector>

#include "formats/geojson.h"
#include "project/rules.h"

namespace bakewell {

struct NetworkRoads {
  struct Entry {
    std::string id;
    RoadSpec spec;
  };
  struct LeftOut {
    std::string id;
    Vec2 at;
    std::string cause;   ///< Completes "It is left out because ...".
    std::string remedy;  ///< Empty where there is nothing to mend.
  };
  std::vector<Entry> roads;
  std::vector<LeftOut> left_out;
};

/// Turns line features into roads, honouring OpenStreetMap's tags and properties named like a road's keys.
/// Throws FormatError if the file as a whole is of no use.
NetworkRoads roads_of_features(const std::vector<GeoFeature>& features, const NetworkSpec& network, const Rules& rules);

}  // namespace bakewell
