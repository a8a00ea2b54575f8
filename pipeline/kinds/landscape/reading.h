#pragma once

#include <vector>

#include "assets/build.h"
#include "kinds/landscape/spec.h"
#include "world/terrain.h"

namespace bakewell {

/// For the terrain's unit: decodes and checks every landscape's files, and puts its tiles in the world.
void read_terrain(Build& build);

/// The file of each cell of a tiled landscape, row by row from the north, after any `tiles:` entries.
std::vector<Tile> declared_tiles(const Project& project, const Declared<LandscapeSpec>& landscape);

}  // namespace bakewell
