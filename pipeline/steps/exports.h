#pragma once

#include <string>
#include <vector>

#include "geometry/roads/road_mesh.h"
#include "steps/world.h"

// The forms under engine/ in the output folder.

namespace bakewell {

/// The wanted exports of landscapes, and the graph. Call once the world is finished and judged.
void build_exports(Build& build, World& world, const Wanted& wanted);

/// The files of one road or junction for an engine, if the project asks for them. `path` is that of its own files.
std::vector<OutputFile> export_road(Build& build, World& world, const Paved& paved, const std::string& path,
                                    const Marks& marks);

void export_terrain(Build& build, World& world, const Landscape& landscape, const TerrainExportSpec& spec,
                    const Subject& subject);
void export_graph(Build& build, World& world, const Subject& subject);

}  // namespace bakewell
