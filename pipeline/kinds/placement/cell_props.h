#pragma once

#include <vector>

#include "assets/build.h"
#include "kinds/placement/spec.h"

namespace bakewell {

/// Hands each prop to the cell that it stands in, if this run makes cells. Its mesh must have been built.
/// Gives the files of any images that the mesh holds itself, which the cells then share.
std::vector<OutputFile> put_props_in_cells(Build& build, const Declared<PlacementSpec>& placement,
                                           const std::vector<Seat>& seats);

}  // namespace bakewell
