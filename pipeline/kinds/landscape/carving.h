#pragma once

#include <vector>

#include "assets/asset_kind.h"
#include "assets/world_maker.h"

namespace bakewell {

std::vector<Earthwork> tile_earthworks(const Build& build);

/// Carves the wanted tiles, and gives each its `carving`.
TaskGraph::Tasks add_carving_tasks(Build& build, const Wanted& wanted);

}  // namespace bakewell
