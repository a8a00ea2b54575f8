#include "steps/sharding.h"

#include <set>

#include "geometry/survey/survey.h"
#include "os/files.h"
#include "steps/bakes.h"
#include "steps/models.h"

namespace bakewell {
namespace {

using Ids = std::set<std::string>;

// Costs are in microseconds, roughly. They come from the sources alone, so that every machine has the same.
constexpr double cost_of_a_step = 1000;
constexpr double cost_of_a_model_byte = 0.05;
constexpr double cost_of_a_sample = 0.05;
constexpr double cost_of_a_road_metre = 15;
constexpr double cost_of_a_program = 1e6;

class Items {
 public:
  void add(const std::string& id, double cost, Vec2 at = {}) {
    ids_.push_back(id);
    work_.push_back({cost_of_a_step + cost, at});
  }

  Ids by_area(const Shard& shard) const { return picked(shard.share_by_area(work_)); }

  Ids by_cost(const Shard& shard) const {
    std::vector<double> costs;
    costs.reserve(work_.size());
    for (const Shard::Work& item : work_) costs.push_back(item.cost);
    return picked(shard.share_by_cost(costs));
  }

 private:
  Ids picked(const std::vector<bool>& own) const {
    Ids ids;
    for (size_t i = 0; i < own.size(); ++i) {
      if (own[i]) ids.insert(ids_[i]);
    }
    return ids;
  }

  Names ids_;
  std::vector<Shard::Work> work_;
};

Wanted among(const Ids& ids) {
  return [&ids](const std::string& id) { return ids.contains(id); };
}

Ids own_models(const Build& build) {
  const Project& project = build.project;
  const auto cost_of = [&](const std::string& file) {
    return static_cast<double>(stamp_of(join_path(project.root, file)).value_or(FileStamp{}).size) *
           cost_of_a_model_byte;
  };
  Items items;
  for (const auto& mesh : project.meshes) items.add(mesh.subject.asset, cost_of(mesh.spec.source));
  for (const auto& clip : project.clips) items.add(clip.subject.asset, cost_of(clip.spec.source));
  return items.by_cost(build.shard);
}

Ids own_bakes(const Build& build) {
  Items items;
  for (const auto& route : build.project.routes) items.add(route.subject.asset, 0);
  for (const auto& placement : build.project.placements) items.add(placement.subject.asset, 0);
  for (const auto& bake : build.project.bakes)
    items.add(bake.subject.asset, bake.spec.run.empty() ? 0 : cost_of_a_program);
  return items.by_cost(build.shard);
}

Ids own_earthworks(const Build& build, const World& world) {
  Items items;
  for (const Landscape& landscape : world.terrain.landscapes) {
    for (const Tile& tile : landscape.tiles)
      items.add(tile.subject.asset, square(landscape.layout.tile_size) * cost_of_a_sample,
                landscape.layout.tile_bounds(tile.cell).centre());
  }
  for (const auto& [id, paved] : world.paved) {
    double length_m = 0;
    for (const StoredPiece& piece : paved.pieces) length_m += distance(piece.bounds.low, piece.bounds.high);
    items.add(id, length_m * cost_of_a_road_metre,
              paved.pieces.empty() ? Vec2{} : paved.pieces[paved.pieces.size() / 2].bounds.centre());
  }
  return items.by_area(build.shard);
}

/// The ground that those routes, placements and bakes will look at.
BoxIndex ground_under(Build& build, const World& world, const Ids& bakes) {
  const Project& project = build.project;
  BoxIndex ground(512);
  const auto add_places = [&](const std::vector<Vec2>& places, double margin_m) {
    // A read of the roads stands for all of them in its square.
    std::set<Cell> cells;
    for (const Vec2 place : places) cells.insert(cell_at(place, road_cell_m));
    for (const Cell cell : cells) ground.add(box_of_cell(cell, road_cell_m).grown(margin_m + road_cell_m));
  };
  for (const auto& route : project.routes) {
    if (bakes.contains(route.subject.asset)) add_places(route_places(build, world, route), 0);
  }
  for (const auto& placement : project.placements) {
    if (bakes.contains(placement.subject.asset)) add_places(placement_places(build, placement), 0);
  }
  Box land;
  for (const Landscape& landscape : world.terrain.landscapes) land.add(landscape.layout.bounds().grown(road_cell_m));
  for (const auto& bake : project.bakes) {
    if (!bakes.contains(bake.subject.asset)) continue;
    const auto route = find_named(project.routes, bake.spec.along_route);
    if (route) add_places(route_places(build, world, project.routes[*route]), bake.spec.width_m / 2);
    if (!route) ground.add(overlap_of(bake.spec.region.grown(road_cell_m), land));
  }
  return ground;
}

void add_earthworks_on(const BoxIndex& ground, const World& world, Ids& ids) {
  for (const auto& [id, paved] : world.paved) {
    for (const StoredPiece& piece : paved.pieces) {
      if (!ground.overlapping(piece.bounds).empty()) ids.insert(id);
    }
  }
  for (const Landscape& landscape : world.terrain.landscapes) {
    for (const Tile& tile : landscape.tiles) {
      if (!ground.overlapping(landscape.layout.tile_bounds(tile.cell)).empty()) ids.insert(tile.subject.asset);
    }
  }
}

}  // namespace

void build_share(Build& build, World& world) {
  build_models(build, among(own_models(build)));
  // Any road can change its neighbours' heights, so every shard needs the whole network settled.
  settle_world(build, world);
  const Ids bakes = own_bakes(build);
  Ids earthworks = own_earthworks(build, world);
  add_earthworks_on(ground_under(build, world, bakes), world, earthworks);
  build_earthworks(build, world, among(earthworks));
  build_bakes(build, world, among(bakes));
}

}  // namespace bakewell
