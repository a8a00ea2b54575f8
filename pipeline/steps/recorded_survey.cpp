#include "steps/recorded_survey.h"

#include <fmt/format.h>

namespace bakewell {
namespace {

constexpr size_t pieces_in_memory = 512;

}  // namespace

SurfaceStack RecordedSurvey::stack_at(Vec2 point) {
  const Cell cell = cell_at(point, road_cell_m);
  if (cell != last_cell_) step_.depend_on(fmt::format("roads:{}_{}", cell.x, cell.y));
  last_cell_ = cell;
  if (rays_.size() > pieces_in_memory) rays_.clear();

  SurfaceStack stack;
  const auto owners = world_.paved_in_cell.find(cell);
  for (size_t i = 0; owners != world_.paved_in_cell.end() && i < owners->second.size(); ++i) {
    const std::string& owner = owners->second[i].name;
    for (const StoredPiece& piece : world_.paved.at(owner).pieces) {
      if (!piece.bounds.grown(0.01).contains(point)) continue;
      if (!rays_.contains(piece.blob)) {
        rays_.try_emplace(piece.blob, from_bytes<Piece>(build_.engine.blobs().get(piece.blob)),
                          build_.project.rules.road_limits.kerb_height_m);
      }
      rays_.at(piece.blob).cast(point, owner, stack);
    }
  }
  std::stable_sort(stack.begin(), stack.end(), [](const Surface& a, const Surface& b) { return a.z > b.z; });
  if (!always_terrain_ && !stack.empty() && !stack.back().bridge) return stack;
  for (const TerrainPoint& ground : ground_.stack_at(point)) {
    const Landscape& landscape = world_.terrain.landscapes[ground.landscape];
    stack.push_back(
        {round_mm(ground.z), ground.slope, landscape.tiles[landscape.layout.tile_index(ground.tile)].subject.asset});
  }
  return stack;
}

}  // namespace bakewell
