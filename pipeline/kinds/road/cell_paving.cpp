#include "kinds/road/cell_paving.h"

#include <algorithm>

#include "formats/road_model.h"
#include "geometry/cells/stand_ins.h"
#include "kinds/cell/contents.h"
#include "kinds/road/cell_source.h"
#include "kinds/road/engine_origin.h"

namespace bakewell {
namespace {

struct CutPaving {
  Cell cell;  ///< It may be beyond the landscape.
  Vec2 middle;
  Hash form;
};

bool stands_clear_of_ground(const BlobStore& blobs, const CellSource& source) {
  const auto is_deck = [&](const StoredPiece& piece) {
    return blobs.load<Piece>(piece.blob).structure == Structure::bridge;
  };
  return source.structure_form || std::any_of(source.surface.pieces.begin(), source.surface.pieces.end(), is_deck);
}

std::vector<CutPaving> store_paving_forms(StepContext& step, const CellSource& source, const CellGrid& grid,
                                          const RoadPalette& palette) {
  const ColourOf colour_of = [&](const std::string& name) { return rgb_of(colour_of_material(name, palette)); };
  const bool stands_clear = stands_clear_of_ground(step.blobs(), source);
  const RoadThinning thinning{count_of(paving_leeways) + 1, {paving_leeways.begin(), paving_leeways.end()}};
  std::vector<CutPaving> cut;
  for (const RoadCell& cell : cut_source(step, source, grid, thinning)) {
    // At the height of every cell's, so that all heights stay as they are when the parts are put together.
    PavingForm form{.pivot = at_height(cell.pivot.xy(), 0), .levels = {.nodes = {{}}}};
    for (int level = 0; level < thinning.levels; ++level)
      add_road_parts(form.levels, cell.levels[level], form.pivot, level, palette);
    Model collision{.nodes = {{}}};
    add_road_parts(collision, cell.collision, form.pivot);
    for (const Part& part : collision.parts) form.collision.add(part.positions, part.indices);
    if (stands_clear) form.far = far_structure(cell.levels.back(), form.pivot, colour_of);
    cut.push_back({cell.tile, cell.bounds.centre(), step.store(to_bytes(form))});
  }
  return cut;
}

constexpr Step paving_step({"cut", 1}, store_paving_forms);

void put_in_cells(Build& build, const AssetId& id, const CellSource& source, const Box& bounds) {
  const Terrain& terrain = build.world().terrain;
  const CellSpec spec = engine_settings(build).cells.value();
  const CellPlace home = cell_under(terrain, spec, bounds.centre());
  const CellGrid grid{home.cells.terrain.origin, home.cells.cell_m()};
  for (const CutPaving& cut : build.engine.run(id, paving_step, source, grid, spec.palette).value) {
    const CellPlace place = home.cells.has(cut.cell) ? CellPlace{home.landscape, home.cells, cut.cell}
                                                     : cell_under(terrain, spec, cut.middle);
    build.graph.put(paving_in_cells_index, place.id().text(), {id, source.structure_form.has_value(), cut.form});
  }
}

}  // namespace

void put_road_in_cells(Build& build, const AssetId& id, const std::vector<StoredPiece>& pieces, const Marks& marks) {
  if (!engine_settings(build).makes_cells || pieces.empty()) return;
  std::vector<RoadStretch> stretches = cut_long_road(pieces, marks);
  if (stretches.empty()) stretches.push_back({pieces, marks});
  in_parallel(stretches.size(), [&](size_t i) {
    const std::vector<StoredPiece>& own = stretches[i].pieces;
    put_in_cells(build, id, {recipe_of_surface(build.world(), own, stretches[i].marks)}, own.front().bounds);
  });
}

void put_structure_in_cells(Build& build, const AssetId& id, const StoredStructure& structure) {
  if (engine_settings(build).makes_cells) put_in_cells(build, id, {.structure_form = structure.form}, structure.bounds);
}

}  // namespace bakewell
