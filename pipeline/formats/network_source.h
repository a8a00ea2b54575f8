#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/text.h"
#include "formats/geojson.h"
#include "formats/map_tags.h"
#include "geometry/roads/plan/road.h"

namespace bakewell {

struct NetworkSource {
  std::string source;
  std::string type_from = "type";
  std::map<std::string, std::string> types;  ///< A road type or `skip`, for a property's value or `default`.
  RoadShape shape = RoadShape::polyline;
  bool pin_heights = false;
  PointUnits units;
  bool has_osm_preset = false;
  std::optional<Box> world;      ///< Lines are cut at its edge.
  double least_length_m = 0;     ///< Of a road.
  bool leaves_railways = false;  ///< To another network of the same file.
};

/// The roads of which a map lacks some nodes, by their ids.
struct MapGaps {
  Names cut;       ///< They stop inside the world.
  Vec2 at;         ///< Where the first of those does.
  Names unplaced;  ///< It has none of their nodes.
};

struct NetworkRoads {
  struct Entry {
    std::string id;
    RoadSpec spec;
    int line_in_file = 0;
    bool is_reversed = false;  ///< Its points run against its line's.
    bool is_railway = false;
    bool is_service_road = false;
    bool may_be_in_town = false;  ///< Its class has no footways in the country.
  };
  struct LeftOut {
    std::string id;
    Vec2 at;
    std::string cause;   ///< Completes "It is left out because ...".
    std::string remedy;  ///< Empty where there is nothing to mend.
    std::string street;
    int line_in_file = 0;
  };
  std::vector<Entry> roads;
  std::vector<LeftOut> left_out;
  // Each is a count of features, by a tag as `key=value`.
  std::map<std::string, int> unknown_tags;
  std::map<std::string, int> no_roads;
  std::map<std::string, int> namesake_tags;  ///< The map's own, with the names of a road's keys.
  MapGaps gaps;
  std::map<std::string, int> unread_tags;  ///< Of lines, nodes and relations, that would change the result.
};

/// How far from its centreline a road's outline lies.
using OuterWidth = std::function<double(const RoadSpec&)>;

/// Turns line features into roads, honouring OpenStreetMap's tags and properties named like a road's keys.
/// Throws FormatError if the file as a whole is of no use.
NetworkRoads roads_of_features(const std::vector<GeoFeature>& features, const NetworkSource& network,
                               const Names& road_types, const TagTable& table, const ForEach& for_each = in_turn,
                               const OuterWidth& outer_m = {});

}  // namespace bakewell
