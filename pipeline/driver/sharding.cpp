#include "driver/sharding.h"

#include <algorithm>
#include <set>

#include "assets/build.h"
#include "assets/world_maker.h"
#include "core/box_index.h"

namespace bakewell {
namespace {

constexpr double cost_of_any_earthwork_us = 1000;
constexpr double index_cell_m = 512;

/// What reads the world is dealt out apart from the rest, as it runs later.
void mark_own_share(const Build& build, const Declarations& declarations, bool that_read_world,
                    std::vector<bool>& wanted) {
  std::vector<size_t> indices;
  std::vector<double> costs_us;
  for (size_t index = 0; index < wanted.size(); ++index) {
    const Declaration& declaration = declarations.all()[index];
    if (!declaration.cost || declaration.reads_world != that_read_world) continue;
    indices.push_back(index);
    costs_us.push_back(cost_us(build.settings.root, declaration));
  }
  const std::vector<bool> own = build.shard.share_by_cost(costs_us);
  for (size_t i = 0; i < own.size(); ++i) wanted[indices[i]] = own[i];
}

BoxIndex areas_read(Build& build, const AssetIds& readers) {
  BoxIndex areas(index_cell_m);
  for (const AssetId& id : readers) {
    for (const Box& area : kind_of(id)->areas_read(build, id)) areas.add(area);
  }
  return areas;
}

bool lies_in(const Earthwork& work, const BoxIndex& areas) {
  return std::any_of(work.areas.begin(), work.areas.end(),
                     [&](const Box& area) { return !areas.overlapping(area).empty(); });
}

/// Those in the shard's part of the map, those that its other assets will read, and the ground under all of these.
std::set<AssetId> own_earthworks(Build& build, const BoxIndex& read) {
  std::vector<Earthwork> works;
  for (const WorldMaker* kind : kinds_in_role<WorldMaker>()) append(works, kind->earthworks(build));
  std::vector<Shard::Work> loads;
  loads.reserve(works.size());
  for (const Earthwork& work : works) loads.push_back({cost_of_any_earthwork_us + work.cost_us, work.at});
  const std::vector<bool> in_own_area = build.shard.share_by_area(loads);

  std::set<AssetId> own;
  BoxIndex built_on(index_cell_m);
  for (size_t i = 0; i < works.size(); ++i) {
    if (!in_own_area[i] && !lies_in(works[i], read)) continue;
    own.insert(works[i].asset);
    if (works[i].is_ground) continue;
    // A little more, as a tile counts as under an area that all but touches it.
    for (const Box& area : works[i].areas) built_on.add(area.grown(0.01));
  }
  for (const Earthwork& work : works) {
    if (work.is_ground && lies_in(work, built_on)) own.insert(work.asset);
  }
  return own;
}

}  // namespace

Plan plan_share(const Build& build, const Declarations& declarations) {
  Plan plan{std::vector<bool>(declarations.all().size())};
  mark_own_share(build, declarations, false, plan.wanted);
  mark_own_share(build, declarations, true, plan.wanted);
  declarations.mark_linked(plan.wanted, [](const Declaration& declaration) { return declaration.reads_facts_of; });
  AssetIds readers;
  for (size_t index = 0; index < plan.wanted.size(); ++index) {
    const Declaration& declaration = declarations.all()[index];
    if (plan.wanted[index] && declaration.reads_world) readers.push_back(declaration.inputs.subject.asset);
  }
  plan.pick_earthworks = [readers](Build& settled) -> Wanted {
    return
        [own = own_earthworks(settled, areas_read(settled, readers))](const AssetId& id) { return own.contains(id); };
  };
  return plan;
}

}  // namespace bakewell
