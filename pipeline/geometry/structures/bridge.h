#pragma once

#include "geometry/structures/plan.h"

namespace bakewell {

/// Its parapets, abutments and piers. `around` are the pieces of the site.
BuiltStructure build_bridge(const StructurePlan& plan, const std::vector<Piece>& around, const Site& site);

}  // namespace bakewell
