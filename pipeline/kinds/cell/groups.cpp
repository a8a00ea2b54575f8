#include "kinds/cell/groups.h"

#include <algorithm>
#include <map>

#include "core/paths.h"
#include "formats/road_model.h"
#include "kinds/cell/cells.h"
#include "kinds/cell/exhibit.h"
#include "kinds/road/engine_origin.h"

namespace bakewell {
namespace {

constexpr UnitKind group_unit{"group of cells"};

WrittenProxy merge_stored_proxies(StepContext& step, const CellPlace& place, const std::vector<Hash>& members,
                                  const CellSpec& spec, Vec2 shift) {
  std::vector<Proxy> parts;
  parts.reserve(members.size());
  for (const Hash& member : members) parts.push_back(step.blobs().load<Proxy>(member));
  Proxy merged = merge_proxies(parts, place.cells.terrain, place.bounds(), place.pivot(), place.detail(spec.viewing),
                               rgb_of(colour_of_material(terrain_material, spec.palette)));
  return store_proxy(step, place, std::move(merged), spec.viewing, shift);
}

constexpr Step group_step({"proxy", 1, true}, merge_stored_proxies);

void make_group(Build& build, std::vector<ListedCell> members) {
  const EngineSettings settings = engine_settings(build);
  if (settings.exports.cells)
    std::erase_if(members, [&](const ListedCell& member) { return !build.is_publishable(member.place.id()); });
  if (members.empty()) return;
  std::sort(members.begin(), members.end(),
            [](const ListedCell& a, const ListedCell& b) { return a.place.at < b.place.at; });
  const CellSpec& spec = settings.cells.value();
  ListedCell listed{members.front().place.group()};
  Asset asset{{.subject = {listed.place.id(), build.subject_of(members.front().place.id()).where}}};
  std::vector<Hash> forms;
  for (const ListedCell& member : members) {
    asset.uses.push_back(member.place.id());
    listed.extent.add(member.extent);
    if (member.proxy) forms.push_back(member.proxy->form);
  }
  if (forms.size() == members.size() && (build.goal != Goal::check || build.is_for_page)) {
    const auto merged =
        build.engine.try_run(listed.place.id(), group_step, listed.place, forms, spec, settings.shift_of_cells());
    if (merged) listed.proxy = merged->value;
  }
  asset.product = {.settings = hash_values(spec)};
  exhibit_cell(build, listed, {});
  add_listed_cell(build, std::move(asset), listed);
}

}  // namespace

void follow_groups(Graph& graph) { graph.follow(members_of_groups_index, group_unit); }

void update_groups(Build& build) {
  for (;;) {
    std::map<double, Names> by_span;
    for (const std::string& id : build.graph.stale_keys(group_unit))
      by_span[parse_number(file_name_of(folder_of(id))).value()].push_back(id);
    if (by_span.empty()) return;
    build.run_batch(group_unit, "Making proxies", by_span.begin()->second, [&](const std::string& id) {
      make_group(build, build.graph.entries(members_of_groups_index, id));
    });
  }
}

}  // namespace bakewell
