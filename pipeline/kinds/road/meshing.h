#pragma once

#include <vector>

#include "assets/asset_kind.h"
#include "assets/world_maker.h"
#include "core/json_fwd.h"

namespace bakewell {

std::vector<Earthwork> road_earthworks(Build& build);

void follow_paved(Graph& graph);

/// Runs the stale units that mesh the wanted roads and junctions. The tiles under them must be carved.
void mesh_roads(Build& build, const Wanted& wanted);

/// Adds what its JSON file says, but for the long lists.
void describe_road(const World& world, const std::string& name, Json& facts);

}  // namespace bakewell
