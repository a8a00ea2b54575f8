#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/json.h"
#include "tests/support/scratch.h"

namespace bakewell {

struct MappedWay {
  std::string id;
  std::vector<Vec2> nodes;
  std::map<std::string, std::string> tags;
};

/// A project whose roads are the network `town`, with OpenStreetMap's tags, on 600 m of land.
class MappedTown : public Scratch {
 public:
  /// `more` is further manifest, and `edits` those of the network.
  explicit MappedTown(const std::vector<MappedWay>& ways, const std::string& more = "", const std::string& edits = "") {
    Json features = Json::array();
    for (const MappedWay& way : ways) {
      Json line = Json::array();
      for (const Vec2 node : way.nodes) line.push_back({node.x, node.y});
      const Json geometry{{"type", "LineString"}, {"coordinates", line}};
      features.push_back({{"type", "Feature"}, {"id", way.id}, {"properties", way.tags}, {"geometry", geometry}});
    }
    write("town.geojson", Json{{"type", "FeatureCollection"}, {"features", features}}.dump());
    land(level_ground, 2);
    write("rules/side.yaml", "drive_on: left\n");
    manifest("networks: {town: {source: town.geojson, preset: osm, edits: {" + edits + "}}}\n" + more);
  }
};

}  // namespace bakewell
