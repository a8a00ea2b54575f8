#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assets/build.h"
#include "geometry/roads/surface/road_mesh.h"
#include "world/world.h"

namespace bakewell {

/// The files of one road or junction for an engine, if the project asks for them. `path` is that of its own files.
std::vector<OutputFile> export_road(Build& build, Paved& paved, const std::string& path, const Marks& marks);

/// The same for its structure.
std::vector<OutputFile> export_structure(Build& build, Paved& paved, const std::string& path);

/// One set of files for each tile, of all the roads and junctions that are published.
void export_merged_roads(Build& build, Asset& asset);

}  // namespace bakewell
