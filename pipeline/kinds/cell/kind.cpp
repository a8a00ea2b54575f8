#include "assets/asset_kind.h"
#include "assets/world_maker.h"
#include "kinds/cell/budgets.h"
#include "kinds/cell/cells.h"
#include "kinds/cell/groups.h"
#include "kinds/cell/world_file.h"
#include "kinds/placement/spec.h"
#include "kinds/road/spec.h"
#include "kinds/route/spec.h"

namespace bakewell {
namespace {

class CellKind : public AssetKind, public WorldMaker {
 public:
  std::vector<IdTraits> ids() const override {
    return {{.kind = cell_id, .needs_world = true, .is_found_by_others = true},
            {.kind = proxy_id, .needs_world = true, .is_found_by_others = true},
            // It holds their hashes, so it is published with any of them.
            {.kind = world_id, .needs_world = true, .selected_with = cell_id}};
  }

  // Its keys are under `engine`.
  std::vector<Section> sections() const override { return {}; }

  void declare(const Project& project, std::vector<Declaration>& declarations) const override {
    const auto& engine = project.contents.get<RoadExports>();
    if (!engine.where || !engine.cells) return;
    Inputs inputs{{world_file_id(), *engine.where}};
    for (const auto& route : project.declared<RouteSpec>()) inputs.uses.push_back(route.subject.asset);
    for (const auto& placement : project.declared<PlacementSpec>()) inputs.uses.push_back(placement.subject.asset);
    declarations.push_back({.inputs = std::move(inputs), .reads_world = true, .lists_what_is_published = true});
  }

  void follow_indexes(Graph& graph) const override {
    follow_cells(graph);
    follow_groups(graph);
    follow_cell_costs(graph);
  }

  void prepare_lists(Build& build, const Wanted& is_declared) const override {
    update_cells(build, is_declared);
    update_groups(build);
    update_cell_budgets(build);
  }

  void build(Build& build, Asset& asset, const std::string& /*entry*/) const override {
    write_world_file(build, asset);
  }
};

}  // namespace

const AssetKind& cell_kind() {
  static const CellKind kind;
  return kind;
}

}  // namespace bakewell
