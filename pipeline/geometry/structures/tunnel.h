#pragma once

#include "geometry/structures/plan.h"

namespace bakewell {

/// The farthest that the wall of a portal runs from its tunnel.
inline constexpr double longest_wing_m = 40;

/// The depth behind a portal in which the terrain climbs from the cutting to the hill.
double portal_depth_m(double grid_spacing_m);

/// Its lining and portals, and the holes that they need.
BuiltStructure build_tunnel(const StructurePlan& plan, const Site& site);

}  // namespace bakewell
