#pragma once

#include <vector>

#include "assets/build.h"
#include "kinds/landscape/spec.h"
#include "world/terrain.h"

namespace bakewell {

/// For the terrain's unit: decodes and checks every landscape's files, and puts its tiles in the world.
void read_terrain(Build& build);

/// For a tile's first unit: hashes each block of its source, by which steps tell whether the ground that they read has
/// changed.
void hash_source_blocks(Build& build, const AssetId& id);

/// The file of each cell of a tiled landscape, row by row from the north, after any `tiles:` entries.
std::vector<Tile> declared_tiles(const Project& project, const Declared<LandscapeSpec>& landscape);

}  // namespace bakewell
