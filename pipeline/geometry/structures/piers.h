#pragma once

#include "geometry/structures/plan.h"

namespace bakewell {

/// Stands the fewest piers that keep each span within its limit, as evenly as the roads below allow.
void add_piers(const StructurePlan& plan, const Site& site, BuiltStructure& built);

}  // namespace bakewell
