#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/json.h"
#include "tests/support/osm_files.h"
#include "tests/support/scratch.h"

namespace bakewell {

/// A project with a lane graph, whose roads are the network `town`, from an OpenStreetMap file. Its land is level and
/// 600 m a side, and traffic keeps right. Places are in its metres.
class OsmTown : public Scratch {
 public:
  using Tags = std::map<std::string, std::string>;

  OsmTown() {
    land(level_ground, 2);
    write("rules/side.yaml", "drive_on: right\n");
  }

  /// Ways are numbered from 1, and share a node wherever they have the same place.
  void add_way(const std::vector<Vec2>& places, const Tags& tags = {{"highway", "residential"}}) {
    OsmElement way{.type = OsmType::way, .id = count_of(ways_) + 1, .tags = tags};
    for (const Vec2 place : places) way.nodes.push_back({node_at(place).id});
    ways_.push_back(way);
  }

  void tag_node(Vec2 place, const Tags& tags) { node_at(place).tags = tags; }

  /// `ways` are from, any that it goes by, and to. With only two, it goes by the node at `via`.
  void restrict_turn(const std::vector<int>& ways, Vec2 via, Tags tags) {
    tags["type"] = "restriction";
    OsmElement relation{.type = OsmType::relation, .id = count_of(relations_) + 1, .tags = tags};
    for (size_t i = 0; i < ways.size(); ++i)
      relation.members.push_back({OsmType::way, ways[i], i == 0 ? "from" : i + 1 == ways.size() ? "to" : "via"});
    if (ways.size() == 2) relation.members.push_back({OsmType::node, node_at(via).id, "via"});
    relations_.push_back(relation);
  }

  /// `more` is further manifest, and `edits` those of the network.
  Run build_with(const std::string& more = "", const std::string& edits = "") const {
    std::vector<OsmElement> elements;
    for (const auto& [place, node] : nodes_) elements.push_back(node);
    append(elements, ways_);
    append(elements, relations_);
    write("map.osm", osm_xml_of(elements));
    manifest(
        "world: {centre: [0, 0], size: [600, 600]}\nengine: {graph: true}\n"
        "networks: {town: {source: map.osm, preset: osm, edits: {" +
        edits + "}}}\n" + more);
    return build();
  }

  Json output(const std::string& path) const { return Json::parse(read("out/" + path + ".json")); }

  /// Of the lane graph. It is null if there is none.
  Json edge(const std::string& id) const {
    const Json graph = output("engine/graph");
    for (const Json& item : graph["edges"]) {
      if (item["id"] == id) return item;
    }
    return {};
  }

 private:
  OsmElement& node_at(Vec2 place) {
    // At the equator.
    constexpr Vec2 metres_a_degree{111'319.49, 110'574.27};
    const OsmPlace on_earth = OsmPlace::at((place.x - 300) / metres_a_degree.x, (300 - place.y) / metres_a_degree.y);
    return nodes_.try_emplace(place, OsmElement{.id = count_of(nodes_) + 1, .place = on_earth}).first->second;
  }

  std::map<Vec2, OsmElement> nodes_;
  std::vector<OsmElement> ways_;
  std::vector<OsmElement> relations_;
};

}  // namespace bakewell
