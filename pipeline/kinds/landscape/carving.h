#pragma once

#include <vector>

#include "assets/build.h"
#include "assets/world_maker.h"

namespace bakewell {

/// By the tile's id, for one whose source has the shape of its own roads.
inline constexpr Index<bool> carved_looks_index{"tiles that look carved"};

std::vector<Earthwork> tile_earthworks(const Build& build);

/// For a tile's unit: carves it with the roads that reach it, and adds its asset.
void carve(Build& build, const AssetId& id);

}  // namespace bakewell
