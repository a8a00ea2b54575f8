#include "kinds/cell/budgets.h"

#include "core/cell_text.h"
#include "kinds/cell/exhibit.h"
#include "kinds/cell/facts.h"
#include "kinds/road/engine_origin.h"

namespace bakewell {
namespace {

struct WeighedCell {
  Subject subject;
  Kept<CellCost> cost;
};

constexpr UnitKind budget_unit{"cell budget"};
/// By the cell's id.
constexpr Index<WeighedCell> weighed_cells_index{"weighed cells"};
/// By the squares of a grid.
constexpr Index<Kept<CellCost>> costs_by_place_index{"costs of cells"};
constexpr double cost_square_m = 512;

CellLoad load_round(Build& build, const WeighedCell& cell) {
  const Box& bounds = build.engine.values()[cell.cost].bounds;
  const double range_m = engine_settings(build).cells.value().viewing.range_m;
  std::map<Hash, const CellCost*> near;
  for_each_cell(bounds.grown(range_m), cost_square_m, [&](Cell square) {
    for (const Kept<CellCost>& cost : build.graph.entries(costs_by_place_index, cell_text(square)))
      near[cost.hash] = &build.engine.values()[cost];
  });
  std::vector<const CellCost*> costs;
  costs.reserve(near.size());
  for (const auto& entry : near) costs.push_back(entry.second);
  return {load_within_range(bounds, costs, range_m), range_m, bounds};
}

}  // namespace

void put_cost_of_cell(Build& build, const Subject& cell, const CellCost& cost) {
  const Kept<CellCost> kept = build.engine.values().keep(cost);
  build.graph.put(weighed_cells_index, cell.asset.text(), {cell, kept});
  for_each_cell(cost.bounds, cost_square_m,
                [&](Cell square) { build.graph.put(costs_by_place_index, cell_text(square), kept); });
}

void follow_cell_costs(Graph& graph) { graph.follow(weighed_cells_index, budget_unit); }

void update_cell_budgets(Build& build) {
  build.graph.update(budget_unit, [&](const std::string& id) {
    const auto cell = build.graph.first(weighed_cells_index, id);
    if (!cell) return;
    const CellLoad load = load_round(build, *cell);
    if (engine_settings(build).exports.cells) build.diagnostics.validate(cell->subject, load);
    exhibit_load(build, cell->subject.asset, load);
  });
}

}  // namespace bakewell
