#pragma once

#include <optional>
#include <vector>

#include "assets/build.h"
#include "world/world.h"

namespace bakewell {

/// A railway's is its track.
inline bool has_structure(const Road& road) { return !road.design.is_on_ground() || road.is_railway(); }

/// One bridge or tunnel to build, once the ground in its areas is carved.
struct StructureJob {
  std::vector<StoredPiece> pieces;  ///< Its road's, and those of the junctions of which that is the major road.
  std::vector<Box> areas;           ///< All that it may look at.
};

/// Nothing for a road on the ground. `junctions` are the road's own.
std::optional<StructureJob> plan_structure(const World& world, const Road& road,
                                           const std::vector<const Junction*>& junctions);

/// Builds and judges it, and gives its files, those for an engine too. `cells` gain those of a tunnel's cover.
Computed<std::vector<OutputFile>> finish_structure(Build& build, const Subject& subject, const SettledRoad& settled,
                                                   const StructureJob& job, Vec3 pivot, FinishedPaving& finished,
                                                   std::vector<std::pair<Cell, Hash>>& cells);

}  // namespace bakewell
