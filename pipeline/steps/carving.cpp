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

std::vector<std::pair<Box, TaskGraph::Task>> add_carving(Build& build, World& world, TaskGraph& graph) {
  const RoadLimits& limits = build.project.rules.road_limits;
  const CarveRules rules{limits.formation_m, limits.batter_percent, limits.cut_or_fill_m};
  BoxIndex index(256);
  std::vector<Hash> blobs;
  for (const auto& entry : world.paved) {
    for (const StoredPiece& piece : entry.second.pieces) {
      index.add(piece.bounds);
      blobs.push_back(piece.blob);
    }
  }
  std::vector<std::pair<Box, TaskGraph::Task>> tasks;
  for (Landscape& landscape : world.terrain.landscapes) {
    build.assets.at("landscape/" + landscape.name).product = describe_landscape(build, landscape);
    for (Tile& tile : landscape.tiles) {
      const Box bounds = landscape.layout.tile_bounds(tile.cell);
      std::vector<Hash> pieces;
      for (const int piece : index.overlapping(bounds.grown(rules.reach_m(landscape.layout.spacing_m))))
        pieces.push_back(blobs[piece]);
      std::sort(pieces.begin(), pieces.end());
      tasks.emplace_back(bounds,
                         graph.add([&, pieces, rules] { carve(build, world, landscape, tile, pieces, rules); }));
    }
  }
  return tasks;
}

}  // namespace bakewell
