#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/exports/links.h"
#include "geometry/survey/survey.h"

namespace bakewell {

/// Where traffic and pedestrians can go.
struct WayGraph {
  /// Lanes, turns and changes run one way. The others are for walking, and run both.
  enum class Kind { lane, turn, change, footway, corner, crossing };

  struct Edge {
    Kind kind = Kind::lane;
    std::string id;
    int from = 0;
    int to = 0;
    int road = 0;                   ///< For a turn or a corner, the one that it leads on to.
    int lane = 0;                   ///< From the kerb. For a turn or a change, the one that it leads into.
    std::vector<Vec3> points;       ///< On the finished surface, with both its nodes.
    std::optional<bool> is_marked;  ///< Only of a crossing that is built.
  };

  std::vector<Vec3> nodes;
  std::vector<Edge> edges;
};

struct WayNetwork {
  const std::vector<Road>& roads;
  const std::vector<std::vector<double>>& centre_z;  ///< For each road, at each frame.
  LinkMap map;
  bool drive_on_right = false;
};

WayGraph build_way_graph(const WayNetwork& network, Survey& survey);

}  // namespace bakewell
