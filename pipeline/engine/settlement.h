#pragma once

#include <memory>
#include <vector>

#include "engine/graph.h"

namespace bakewell {

using UnitRuns = std::vector<std::shared_ptr<UnitRun>>;

/// One round of `Graph::settle`. Returns an empty run of each unit that has lost its last reader.
UnitRuns settle_units(Graph& graph, const UnitRuns& units);

}  // namespace bakewell
