#pragma once

#include <optional>
#include <vector>

#include "assets/build.h"
#include "world/world.h"

namespace bakewell {

/// One bridge or tunnel to build, once the ground in its areas is carved.
struct StructureJob {
  int road = 0;
  std::vector<StoredPiece> pieces;  ///< Its road's, and those of the junctions of which that is the major road.
  std::vector<Box> areas;           ///< All that it may look at.
};

/// Nothing for a road on the ground.
std::optional<StructureJob> plan_structure(const World& world, int road);

/// Builds and judges it, and gives its files, those for an engine too.
Computed<std::vector<OutputFile>> finish_structure(Build& build, Paved& paved, const StructureJob& job, Vec3 pivot);

}  // namespace bakewell
