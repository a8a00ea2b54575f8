#pragma once

#include <vector>

#include "steps/build.h"
#include "steps/terrain.h"

namespace bakewell {

/// Decodes and checks every landscape's tiles. One that is faulty becomes a hole.
void read_landscapes(Build& build, Terrain& terrain);

/// The file of each cell of a tiled landscape, row by row from the north, after any `tiles:` entries.
std::vector<Tile> declared_tiles(const Project& project, const Declared<LandscapeSpec>& landscape);

}  // namespace bakewell
