#pragma once

#include <string>
#include <vector>

#include "assets/build.h"
#include "geometry/roads/road_mesh.h"
#include "world/world.h"

namespace bakewell {

/// The files of one road or junction for an engine, if the project asks for them. `path` is that of its own files.
std::vector<OutputFile> export_road(Build& build, const Paved& paved, const std::string& path, const Marks& marks);

}  // namespace bakewell
