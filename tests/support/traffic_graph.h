#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/json.h"
#include "tests/support/scratch.h"

namespace bakewell {

/// The lanes, turns and changes of a project's `engine/graph.json`.
class TrafficGraph {
 public:
  explicit TrafficGraph(const Scratch& project) {
    const Json graph = Json::parse(project.read("out/engine/graph.json"));
    for (const Json& edge : graph["edges"]) {
      if (edge["two_way"] == false) edges_.push_back(edge);
    }
  }

  std::vector<Json> edges(const std::string& kind, const std::string& road) const {
    std::vector<Json> found = edges_;
    std::erase_if(found, [&](const Json& edge) { return edge["kind"] != kind || edge["road"] != road; });
    return found;
  }

  /// The ids of the edges that a vehicle can drive from the start of one.
  std::set<std::string> reached_from(const Json& first) const {
    std::set<int> nodes{first["from"].get<int>()};
    std::set<std::string> ids;
    for (size_t before = 1; before != ids.size() || ids.empty();) {
      before = ids.size();
      for (const Json& edge : edges_) {
        if (!nodes.contains(edge["from"].get<int>())) continue;
        nodes.insert(edge["to"].get<int>());
        ids.insert(edge["id"].get<std::string>());
      }
    }
    return ids;
  }

 private:
  std::vector<Json> edges_;
};

}  // namespace bakewell
