#pragma once

#include <vector>

#include "assets/build.h"
#include "kinds/placement/spec.h"
#include "report/preview.h"

// Placements as instances of their meshes.

namespace bakewell {

/// Its file under engine/, if the project asks for one. Its mesh must have been built.
std::vector<OutputFile> export_placement(Build& build, const Declared<PlacementSpec>& placement,
                                         const std::vector<Seat>& seats);

void add_placements_to_preview(Build& build, Preview& preview);

}  // namespace bakewell
