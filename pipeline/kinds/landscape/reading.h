#pragma once

#include <vector>

#include "assets/build.h"
#include "kinds/landscape/spec.h"
#include "world/terrain.h"

namespace bakewell {

/// Adds the tasks that decode and check every landscape's files, and gives the one after which the terrain is there.
/// A tile that is faulty becomes a hole.
TaskGraph::Task add_reading_tasks(Build& build);

/// The file of each cell of a tiled landscape, row by row from the north, after any `tiles:` entries.
std::vector<Tile> declared_tiles(const Project& project, const Declared<LandscapeSpec>& landscape);

}  // namespace bakewell
