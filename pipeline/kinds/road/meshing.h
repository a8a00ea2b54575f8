#pragma once

#include <vector>

#include "assets/asset_kind.h"
#include "assets/world_maker.h"
#include "core/json_fwd.h"

namespace bakewell {

std::vector<Earthwork> road_earthworks(const Build& build);

/// Judges every road, and meshes the wanted roads and junctions, each once the tiles under it are carved.
TaskGraph::Tasks add_meshing_tasks(Build& build, const Wanted& wanted);

/// Adds what its JSON file says, but for the long lists.
void describe_road(const World& world, const std::string& name, Json& facts);

}  // namespace bakewell
