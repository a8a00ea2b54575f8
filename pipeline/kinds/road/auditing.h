#pragma once

#include <vector>

#include "assets/build.h"
#include "geometry/roads/surface/defects.h"
#include "world/world.h"

// The finished surface is checked square by square, as a defect may lie between the pieces of two owners.

namespace bakewell {

/// For the unit that makes a road's surface.
void put_wheel_tracks(Build& build, const Road& road, const std::vector<double>& centre_z);
/// For the unit that makes the surface of a road or a junction.
void put_pieces_to_audit(Build& build, const AssetId& owner, const std::vector<StoredPiece>& pieces);

void follow_squares_to_audit(Graph& graph);
/// Runs the stale units, once every surface is made.
void audit_surfaces(Build& build);

Defects defects_of(const Build& build, const AssetId& owner);

}  // namespace bakewell
