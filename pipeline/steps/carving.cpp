#include "core/files.h"
#include "core/json.h"
#include "formats/png_writer.h"
#include "steps/world.h"
#include "terrain/tiles.h"

namespace bakewell {
namespace {

constexpr StepKind carve_step{"carve", 1};
constexpr StepKind encode_step{"encode", 1, true};

Product describe_landscape(Build& build, const Landscape& landscape) {
  const Layout& layout = landscape.layout;
  const std::string text = json_text({{"version", 1},
                                      {"grid", {layout.grid.x, layout.grid.y}},
                                      {"tile_size", layout.tile_size},
                                      {"spacing", layout.spacing_m},
                                      {"origin", {layout.origin.x, layout.origin.y}},
                                      {"height", {layout.lowest_m, layout.highest_m}},
                                      {"shared_edges", true},
                                      {"size", {layout.samples.x, layout.samples.y}}});
  return {"landscape/" + landscape.name,
          {{"terrain/" + landscape.name + "/landscape.json", build.engine.blobs().keep(text)}},
          layout.bounds(),
          hash_values(layout)};
}

void carve(Build& build, World& world, const Landscape& landscape, Tile& tile, const std::vector<Hash>& pieces,
           const CarveRules& rules) {
  const Layout& layout = landscape.layout;
  const std::string& id = tile.subject.asset;
  Asset asset{tile.subject, {tile.file}, {"landscape/" + landscape.name}};
  if (!tile.source) {
    build.engine.skip(id, carve_step);
    return build.add(asset);
  }
  const StoredTile& source = *tile.source;
  const Box bounds = layout.tile_bounds(tile.cell);
  const StoredTile& carved = tile.carved.emplace(
      build.engine
          .run(id, carve_step, hash_values(source.blob, layout, tile.cell, pieces, rules),
               [&](StepContext& step) {
                 RoadBed bed;
                 for (const Hash& piece : pieces)
                   from_bytes<Piece>(build.engine.blobs().get(piece))
                       .add_to(bed, bounds.grown(rules.reach_m(layout.spacing_m)));
                 if (bed.faces.empty()) return source;
                 const HeightImage heights = carve_tile(*world.terrain.heights(source), layout, tile.cell, bed, rules);
                 return StoredTile{step.store(to_bytes(heights)), hash_blocks(heights, layout.block_cells())};
               })
          .value);
  asset.product = {.bounds = bounds,
                   .settings = hash_values(layout, rules),
                   .reads = {{"heights:" + tile.file, source.blob}, {"beds:" + id, hash_values(pieces)}}};
  if (build.goal != Goal::check) {
    const bool changed = carved.blob != source.blob;
    const auto png = build.engine.try_run(id, encode_step, hash_values(carved.blob, changed), [&](StepContext& step) {
      return step.store(write_png(*world.terrain.heights(carved), changed));
    });
    if (png)
      asset.product->files = {
          {"terrain/" + landscape.name + "/" + file_name_of(landscape.name) + "_" + tile_suffix(tile.cell) + ".png",
           png->value}};
  }
  build.add(asset);
}

}  // namespace

Carving::Carving(Build& build, World& world, TaskGraph& graph) : build_(build), world_(world), graph_(graph) {
  for (const Landscape& landscape : world.terrain.landscapes)
    build.assets.at("landscape/" + landscape.name).product = describe_landscape(build, landscape);
}

TaskGraph::Task Carving::task_for(Landscape& landscape, Tile& tile) {
  if (const auto found = tasks_.find(&tile); found != tasks_.end()) return found->second;
  const RoadLimits& limits = build_.project.rules.road_limits;
  const CarveRules rules{limits.formation_m, limits.batter_percent, limits.cut_or_fill_m};
  const std::vector<Hash> pieces =
      world_.pieces_in(landscape.layout.tile_bounds(tile.cell).grown(rules.reach_m(landscape.layout.spacing_m)));
  return tasks_[&tile] = graph_.add([&, pieces, rules] { carve(build_, world_, landscape, tile, pieces, rules); });
}

std::vector<TaskGraph::Task> Carving::tasks_under(const Box& area) {
  std::vector<TaskGraph::Task> tasks;
  for (Landscape& landscape : world_.terrain.landscapes) {
    for (const Cell cell : landscape.layout.tiles_in(area))
      tasks.push_back(task_for(landscape, landscape.tiles[landscape.layout.tile_index(cell)]));
  }
  return tasks;
}

}  // namespace bakewell
