#pragma once

#include <string>
#include <vector>

#include "core/cell_text.h"
#include "engine/graph.h"
#include "geometry/traffic/way_graph.h"

namespace bakewell {

/// By the cell of a part of the lane graph: the roads that may have a hub in it.
inline constexpr Index<std::string> lane_graph_parts_index{"lane graph parts"};

inline void put_lane_graph_parts(Graph& graph, const Road& road, const std::vector<NamedIntersection>& intersections) {
  for (const Cell part : way_parts_of(road, intersections))
    graph.put(lane_graph_parts_index, cell_text(part), road.name);
}

}  // namespace bakewell
