#pragma once

#include "assets/build.h"
#include "geometry/cells/cell_cost.h"

namespace bakewell {

void put_cost_of_cell(Build& build, const Subject& cell, const CellCost& cost);

void follow_cell_costs(Graph& graph);
/// Runs the stale units that each judge a cell with those in range of it.
void update_cell_budgets(Build& build);

}  // namespace bakewell
