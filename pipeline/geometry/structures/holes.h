#pragma once

#include "geometry/structures/plan.h"

// A heightmap cannot overhang, so wherever it passes through a tunnel an engine must cut whole cells out of it. A mesh
// puts back the part of them that is outside the tunnel.

namespace bakewell {

void add_holes(const StructurePlan& plan, const Site& site, BuiltStructure& built);

/// Adds as much of a quad as is in no tunnel.
void add_ground(const StructurePlan& plan, const Site& site, const GroundQuad& quad, StructureForm& form);

}  // namespace bakewell
