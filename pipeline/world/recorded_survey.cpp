#include "world/recorded_survey.h"

#include <algorithm>
#include <set>

#include "core/cell_text.h"
#include "core/groups.h"
#include "world/reads.h"

namespace bakewell {
namespace {

constexpr size_t pieces_in_memory = 512;
constexpr double piece_slack_m = 0.01;

struct LentWorld {
  const World* world = nullptr;
};

}  // namespace

void lend_for_surveys(Engine& engine, const World& world) { engine.lend(LentWorld{&world}); }

RecordedSurvey::RecordedSurvey(StepContext& step, TerrainUse terrain_use)
    : world_(*step.borrow<LentWorld>().world), step_(step), ground_(step, Stage::carved), terrain_use_(terrain_use) {}

const std::vector<RecordedSurvey::Owner>& RecordedSurvey::owners_in(Cell cell) {
  const auto [entry, is_new] = owners_.try_emplace(cell);
  if (!is_new) return entry->second;
  step_.depend_on(roads_read(cell_text(cell)));
  const Box square = box_of_cell(cell, road_cell_m).grown(piece_slack_m);
  for (const auto& [id, hash] : world_.paved_in(cell)) {
    if (!entry->second.empty() && entry->second.back().id == id) continue;
    Owner& owner = entry->second.emplace_back(Owner{id});
    for (const StoredPiece& piece : world_.find_paved(id)->pieces) {
      if (piece.bounds.overlaps(square)) owner.pieces.push_back(&piece);
    }
    const FinishedPaving* finished = world_.find_finished(id);
    if (finished != nullptr && finished->structure && finished->structure->cover)
      owner.cover = &*finished->structure->cover;
  }
  return entry->second;
}

SurfaceStack RecordedSurvey::stack_at(Vec2 point) {
  if (rays_.size() > pieces_in_memory) rays_.clear();

  SurfaceStack stack;
  SurfaceStack covers;
  for (const Owner& owner : owners_in(cell_at(point, road_cell_m))) {
    for (const StoredPiece* piece : owner.pieces) cast(*piece, point, owner.id, stack);
    if (owner.cover != nullptr) cast(*owner.cover, point, owner.id, covers);
  }
  std::stable_sort(stack.begin(), stack.end(), [](const Surface& a, const Surface& b) { return a.z > b.z; });
  const auto is_in_the_open = [](const Surface& surface) { return surface.structure != Structure::tunnel; };
  const SurfaceStack tunnels(std::stable_partition(stack.begin(), stack.end(), is_in_the_open), stack.end());
  stack.resize(stack.size() - tunnels.size());
  const bool lies_on_terrain = !stack.empty() && stack.back().structure != Structure::bridge;
  if (terrain_use_ == TerrainUse::always || (terrain_use_ == TerrainUse::where_no_road_lies && !lies_on_terrain))
    add_terrain(point, covers, stack);
  append(stack, tunnels);
  return stack;
}

void RecordedSurvey::cast(const StoredPiece& piece, Vec2 point, const AssetId& owner, SurfaceStack& stack) {
  if (!piece.bounds.grown(piece_slack_m).contains(point)) return;
  if (!rays_.contains(piece.blob))
    rays_.try_emplace(piece.blob, step_.blobs().load<Piece>(piece.blob), world_.standards.road_limits.kerb_height_m);
  rays_.at(piece.blob).cast(point, owner, stack);
}

void RecordedSurvey::add_terrain(Vec2 point, const SurfaceStack& covers, SurfaceStack& stack) {
  for (const TerrainPoint& ground : ground_.stack_at(point)) {
    stack.push_back({round_mm(ground.z), ground.slope, ground_.id_of_tile(ground)});
    for (const Surface& cover : covers) {
      if (cover.z > stack.back().z) stack.back() = {cover.z, {}, stack.back().owner};
    }
  }
}

std::vector<Box> ground_around(const std::vector<Vec2>& places, double margin_m) {
  // A read of the roads stands for all of them in its square.
  std::set<Cell> cells;
  for (const Vec2 place : places) cells.insert(cell_at(place, road_cell_m));
  std::vector<Box> areas;
  areas.reserve(cells.size());
  for (const Cell cell : cells) areas.push_back(box_of_cell(cell, road_cell_m).grown(margin_m + road_cell_m));
  return areas;
}

}  // namespace bakewell
