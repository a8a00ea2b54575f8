#pragma once

#include "assets/asset_kind.h"
#include "assets/build.h"

namespace bakewell {

inline constexpr IdKind graph_id("graph");

inline AssetId lane_graph_id() { return graph_id("roads"); }

void follow_lane_graph_parts(Graph& graph);

/// Runs the stale units that each draw one part of the graph of lanes and footways, from the roads that are published.
void update_lane_graph_parts(Build& build, const Wanted& is_declared);

/// Puts those parts together.
void export_graph(Build& build, Asset& asset);

}  // namespace bakewell
