#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assets/build.h"
#include "geometry/roads/surface/road_mesh.h"
#include "world/world.h"

namespace bakewell {

/// The files of one road or junction for an engine, if the project asks for them. `path` is that of its own files.
/// Where roads are to be merged by tile there are none, and `finished` gains its cells.
std::vector<OutputFile> export_road(Build& build, const AssetId& id, const std::string& path,
                                    const std::vector<StoredPiece>& pieces, const Marks& marks,
                                    FinishedPaving& finished);
/// The same for the structure that `finished` has.
std::vector<OutputFile> export_structure(Build& build, const AssetId& id, const std::string& path,
                                         FinishedPaving& finished);

/// One set of files for each tile, of all the roads and junctions that are published.
void export_merged_roads(Build& build, Asset& asset);

}  // namespace bakewell
