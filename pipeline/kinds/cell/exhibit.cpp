#include "kinds/cell/exhibit.h"

#include "core/groups.h"
#include "kinds/mesh/spec.h"
#include "kinds/road/engine_origin.h"
#include "report/exhibit.h"

namespace bakewell {

void exhibit_cell(Build& build, const ListedCell& listed, const std::vector<PropsInCell>& props) {
  if (!build.is_for_page || !listed.proxy) return;
  const EngineSettings settings = engine_settings(build);
  const Viewing& viewing = settings.cells.value().viewing;
  const Vec2 shift = settings.shift_of_cells();
  const CellPlace& place = listed.place;
  ExhibitWriter writer(place.id());
  Json& cell =
      writer.fields["cell"] = {{"square", box_json(place.bounds())},
                               {"heights", {round_mm(listed.extent.low[1]), round_mm(listed.extent.high[1])}},
                               {"shift", {shift.x, shift.y}},
                               {"group", place.has_group() ? Json(place.group().id().text()) : Json()},
                               {"proxy_from", place.detail(viewing).from_m},
                               {"proxy", writer.attach(attachment_of_blob(Shelf::far_world, listed.proxy->file))}};
  writer.exhibit.concern = place.span;
  if (place.span == 1) {
    cell["file"] = writer.attach(attachment_of_blob(Shelf::near_world, listed.file));
    for (const Detail& level : viewing.ground_levels()) cell["levels"]["terrain"].push_back(level.from_m);
    cell["levels"]["roads"] = cell["levels"]["structures"] = paving_distances_m();
    for (const PropsInCell& placed : props) writer.exhibit.worn.push_back(mesh_id(placed.mesh));
    writer.exhibit.area = place.bounds();
    writer.fields["triangles"] = listed.triangles;
  }
  std::move(writer).put(build);
}

void exhibit_load(Build& build, const AssetId& cell, const CellLoad& load) {
  if (!build.is_for_page) return;
  ExhibitWriter writer(cell);
  const std::array figures{load.load.triangles, load.load.draws, load.load.bytes};
  for (size_t k = 0; k < cell_budget_keys.size(); ++k) {
    Json& own = writer.fields["load"][cell_budget_keys[k]] = {{"figure", figures[k]}};
    const auto budget = build.settings.rules.conventions.in_force(cell, cell_budget_keys[k]);
    if (budget && engine_settings(build).exports.cells) own["budget"] = budget->numbers[0];
  }
  std::move(writer).put(build);
}

}  // namespace bakewell
