#include "kinds/road/surfaces.h"

#include <map>

#include "assets/build.h"
#include "formats/road_model.h"
#include "geometry/survey/survey.h"

namespace bakewell {
namespace {

constexpr double stretch_cell_m = 512;
// A road that is shorter than this is quicker to mesh whole than to keep in parts.
constexpr double long_road_m = 1000;

StoredSurface mesh_stretch(StepContext& step, const SurfaceRecipe& recipe, Vec3 pivot) {
  Model model{.nodes = {{}}};
  SurfaceFacts facts = add_surface(step, recipe, load_pieces(step.blobs(), recipe.pieces), pivot, model);
  return {step.store(to_bytes(model)), std::move(facts)};
}

constexpr Step surface_step({"surface", 7}, mesh_stretch);

}  // namespace

std::vector<RoadStretch> cut_long_road(const std::vector<StoredPiece>& pieces, const Marks& marks) {
  double length_m = 0;
  for (const StoredPiece& piece : pieces) length_m += distance(piece.bounds.low, piece.bounds.high);
  if (length_m < long_road_m) return {};
  std::map<Cell, size_t> numbers;
  std::vector<RoadStretch> stretches;
  std::vector<Box> areas;
  for (const StoredPiece& piece : pieces) {
    const size_t number = numbers.emplace(cell_at(piece.bounds.centre(), stretch_cell_m), numbers.size()).first->second;
    stretches.resize(numbers.size());
    areas.resize(numbers.size());
    stretches[number].pieces.push_back(piece);
    areas[number].add(piece.bounds);
  }
  BoxIndex index(stretch_cell_m);
  for (const Box& area : areas) index.add(area);
  for (const Ring& mark : marks) {
    for (const int number : index.overlapping(box_round(mark))) stretches[number].marks.push_back(mark);
  }
  return stretches;
}

SurfaceRecipe recipe_of_surface(const World& world, const std::vector<StoredPiece>& pieces, const Marks& marks) {
  return {pieces, marks, world.tunnels_near(pieces), world.standards.markings.lift_m, world.standards.road_limits};
}

SurfaceFacts add_surface(StepContext& step, const SurfaceRecipe& recipe, const std::vector<Piece>& pieces, Vec3 pivot,
                         Model& model) {
  RecordedGround carved(step, Stage::carved);
  const std::vector<Piece> tunnels = load_pieces(step.blobs(), recipe.tunnels);
  add_road_parts(model, finish_road_mesh(pieces, recipe.marks, recipe.paint_lift_m, recipe.limits, carved, tunnels),
                 pivot);
  return {measure_clearance(pieces, recipe.limits, carved), measure_warp(pieces),
          measure_daylight(pieces, recipe.limits, carved, tunnels),
          hash_road_cells(pieces, recipe.limits.kerb_height_m)};
}

Computed<StoredSurface> store_surface(Build& build, const AssetId& asset, const RoadStretch& stretch, Vec3 pivot) {
  return build.engine.run(asset, surface_step, recipe_of_surface(build.world(), stretch.pieces, stretch.marks), pivot);
}

SurfaceFacts add_stored_surfaces(const BlobStore& blobs, const std::vector<StoredSurface>& surfaces, Model& model) {
  SurfaceFacts facts;
  std::map<Cell, Hash> cells;
  for (const StoredSurface& surface : surfaces) {
    merge_road_parts(model, blobs.load<Model>(surface.model));
    if (surface.facts.clearance.least_m < facts.clearance.least_m) facts.clearance = surface.facts.clearance;
    facts.warp.add(surface.facts.warp);
    facts.daylight.add(surface.facts.daylight);
    for (const auto& [cell, hash] : surface.facts.cells) {
      if (const auto [entry, added] = cells.emplace(cell, hash); !added)
        entry->second = hash_values(entry->second, hash);
    }
  }
  facts.cells.assign(cells.begin(), cells.end());
  return facts;
}

}  // namespace bakewell
