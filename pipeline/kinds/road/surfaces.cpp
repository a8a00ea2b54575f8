#include "kinds/road/surfaces.h"

#include <map>

#include "assets/build.h"
#include "formats/road_model.h"
#include "geometry/survey/survey.h"

namespace bakewell {
namespace {

constexpr StepKind surface_step{"surface", 5};
constexpr double stretch_cell_m = 512;
// A road that is shorter than this is quicker to mesh whole than to keep in parts.
constexpr double long_road_m = 1000;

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

SurfaceFacts add_surface(Build& build, const std::vector<Piece>& pieces, const std::vector<StoredPiece>& tunnels,
                         const Marks& marks, Vec3 pivot, Model& model, StepContext& step) {
  const RoadStandards& standards = build.world().standards;
  RecordedGround carved(build.world().terrain, Stage::carved, step);
  add_road_parts(model,
                 finish_road_mesh(pieces, marks, standards.markings.lift_m, standards.road_limits, carved,
                                  build.world().load_pieces(tunnels)),
                 pivot);
  return {measure_clearance(pieces, standards.road_limits, carved),
          hash_road_cells(pieces, standards.road_limits.kerb_height_m)};
}

Computed<StoredSurface> store_surface(Build& build, const AssetId& asset, const RoadStretch& stretch, Vec3 pivot) {
  const RoadStandards& standards = build.world().standards;
  const std::vector<StoredPiece> tunnels = build.world().tunnels_near(stretch.pieces);
  return build.engine.run(
      asset, surface_step, hash_values(stretch, tunnels, pivot, standards.markings.lift_m, standards.road_limits),
      [&](StepContext& step) {
        Model model{.nodes = {{}}};
        SurfaceFacts facts =
            add_surface(build, build.world().load_pieces(stretch.pieces), tunnels, stretch.marks, pivot, model, step);
        return StoredSurface{step.store(to_bytes(model)), std::move(facts)};
      });
}

SurfaceFacts add_stored_surfaces(const Build& build, const std::vector<StoredSurface>& surfaces, Model& model) {
  SurfaceFacts facts;
  std::map<Cell, Hash> cells;
  for (const StoredSurface& surface : surfaces) {
    merge_road_parts(model, from_bytes<Model>(build.engine.blobs().get(surface.model)));
    if (surface.facts.clearance.least_m < facts.clearance.least_m) facts.clearance = surface.facts.clearance;
    for (const auto& [cell, hash] : surface.facts.cells) {
      if (const auto [entry, added] = cells.emplace(cell, hash); !added)
        entry->second = hash_values(entry->second, hash);
    }
  }
  facts.cells.assign(cells.begin(), cells.end());
  return facts;
}

}  // namespace bakewell
