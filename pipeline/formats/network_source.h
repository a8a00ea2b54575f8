#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/geojson.h"
#include "geometry/roads/road.h"

namespace bakewell {

struct NetworkSpec {
  std::string source;
  std::string type_from = "type";
  std::map<std::string, std::string> types;  ///< A road type or `skip`, for a property's value or `default`.
  RoadShape shape = RoadShape::polyline;
  bool pin_heights = false;
  PointUnits units;
};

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
NetworkRoads roads_of_features(const std::vector<GeoFeature>& features, const NetworkSpec& network,
                               const RoadStandards& standards);

}  // namespace bakewell
