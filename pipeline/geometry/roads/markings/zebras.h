#pragma once

#include <vector>

#include "geometry/roads/markings/markings.h"

namespace bakewell {

/// Clears a road's other paint from each of its marked crossings, and lays the stripes.
void paint_zebras(const std::vector<Crossing>& crossings, const CrossingRules& rules, Marks& marks);

}  // namespace bakewell
