#include "kinds/road/cell_source.h"

#include "geometry/exports/structure_cells.h"

namespace bakewell {

std::vector<RoadCell> cut_source(StepContext& step, const CellSource& source, const CellGrid& grid,
                                 const RoadThinning& thinning) {
  if (source.structure_form)
    return cut_structure(step.blobs().load<StructureForm>(*source.structure_form), grid, thinning);
  const SurfaceRecipe& recipe = source.surface;
  RecordedGround carved(step, Stage::carved);
  const std::vector<Piece> tunnels = load_pieces(step.blobs(), recipe.tunnels);
  const auto finish = [&](const std::vector<Piece>& pieces) {
    return finish_road_mesh(pieces, recipe.marks, recipe.paint_lift_m, recipe.limits, carved, tunnels);
  };
  return cut_into_cells(load_pieces(step.blobs(), recipe.pieces), grid, thinning, finish);
}

}  // namespace bakewell
