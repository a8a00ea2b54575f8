#pragma once

#include <vector>

#include "assets/build.h"
#include "geometry/roads/surface/road_mesh.h"
#include "world/world.h"

namespace bakewell {

/// Hands each part of a road or a junction to the cell that it lies in, if this run makes cells.
void put_road_in_cells(Build& build, const AssetId& id, const std::vector<StoredPiece>& pieces, const Marks& marks);
void put_structure_in_cells(Build& build, const AssetId& id, const StoredStructure& structure);

}  // namespace bakewell
