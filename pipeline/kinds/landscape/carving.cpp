#include "kinds/landscape/carving.h"

#include <fmt/format.h>

#include "assets/build.h"
#include "formats/png_writer.h"
#include "geometry/terrain/recarving.h"
#include "kinds/landscape/carved_sources.h"
#include "kinds/landscape/decoding.h"
#include "programs/workers.h"
#include "world/reads.h"
#include "world/world.h"

namespace bakewell {
namespace {

constexpr int64_t carving_bytes_a_sample = 24;
constexpr double cost_us_a_sample = 0.05;

struct Carved {
  StoredTile stored;
  CarveWitnesses witnesses;
  bool was_carved_before = false;
};

Box within_reach_of(const Layout& layout, Cell tile, const CarveRules& rules) {
  return layout.tile_bounds(tile).grown(rules.reach_m(layout.spacing_m));
}

Carved carve_stored_tile(StepContext& step, const StoredTile& source, const Layout& layout, Cell tile,
                         const std::vector<Hash>& pieces, const CarveRules& rules) {
  const RoadBed bed = load_bed(step.blobs(), pieces, within_reach_of(layout, tile, rules));
  if (bed.faces.empty()) return {source};
  step.expect_memory(static_cast<int64_t>(square(layout.tile_size)) * carving_bytes_a_sample);
  const auto before = load_heights(step, source.blob);
  HeightImage after = carve_tile(*before, layout, tile, bed, rules);
  Carved carved{store_tile(after, layout, step), pick_witnesses(*before, after, layout, tile, bed),
                was_carved_before(*before, after, layout, tile, bed, rules)};
  keep_heights_in_memory(step, carved.stored.blob, std::move(after));
  return carved;
}

Hash encode_tile(StepContext& step, const Hash& heights, const Layout& layout, bool was_carved) {
  HeightImage image = crop(*load_heights(step, heights), {}, {layout.file_size(), layout.file_size()});
  if (!layout.holds_metres) return step.store(write_png(in_samples(layout, std::move(image)), was_carved));
  return step.store(encode_floats(step, "tile.exr", std::string(bytes_of(image.metres)), image.width));
}

constexpr Step carve_step({"carve", 5}, carve_stored_tile);
constexpr Step encode_step({"encode", 2, true}, encode_tile);

void carve(Build& build, const Landscape& landscape, Tile& tile) {
  World& world = build.world();
  const Layout& layout = landscape.layout;
  const AssetId& id = tile.subject.asset;
  Asset asset{{tile.subject, {tile.file}, {landscape_id(landscape.name)}}};
  append(asset.sources, tile.more_files);
  if (!tile.source) {
    build.engine.skip(id, carve_step);
    return build.add(std::move(asset));
  }
  const StoredTile& source = *tile.source;
  const Box bounds = layout.tile_bounds(tile.cell);
  asset.ground_area = bounds;
  const CarveRules rules = world.carve_rules();
  const std::vector<Hash> pieces = world.pieces_in(within_reach_of(layout, tile.cell, rules));
  // With no road near it, there is nothing worth caching.
  const Carved result = pieces.empty()
                            ? Carved{source}
                            : build.engine.run(id, carve_step, source, layout, tile.cell, pieces, rules).value;
  const StoredTile& carved = tile.carved.emplace(result.stored);
  tile.looks_carved = result.was_carved_before;
  asset.product = {.bounds = bounds,
                   .settings = hash_values(layout, rules),
                   .reads = {{heights_read(tile.file), source.blob}, {beds_read(id.text()), hash_values(pieces)}}};
  if (!result.witnesses.carved.empty())
    asset.product->points = {{carved_points, result.witnesses.carved}, {untouched_points, result.witnesses.untouched}};
  if (build.goal != Goal::check) {
    const auto file = build.engine.try_run(id, encode_step, carved.blob, layout, carved.blob != source.blob);
    const std::string path = fmt::format("terrain/{}/{}_{}.{}", landscape.name, file_name_of(landscape.name),
                                         tile_suffix(tile.cell), layout.holds_metres ? "exr" : "png");
    if (file) asset.product->files = {{path, file->value}};
  }
  build.add(std::move(asset));
}

}  // namespace

std::vector<Earthwork> tile_earthworks(const Build& build) {
  std::vector<Earthwork> all;
  for (const Landscape& landscape : build.world().terrain.landscapes) {
    for (const Tile& tile : landscape.tiles) {
      const Box bounds = landscape.layout.tile_bounds(tile.cell);
      all.push_back(
          {tile.subject.asset, square(landscape.layout.tile_size) * cost_us_a_sample, bounds.centre(), {bounds}, true});
    }
  }
  return all;
}

TaskGraph::Tasks add_carving_tasks(Build& build, const Wanted& wanted) {
  TaskGraph::Tasks tasks;
  for (Landscape& landscape : build.world().terrain.landscapes) {
    for (Tile& tile : landscape.tiles) {
      if (!wanted(tile.subject.asset)) continue;
      tasks.push_back(build.tasks.add([&] { carve(build, landscape, tile); }));
      tile.carving = tasks.back();
    }
  }
  return tasks;
}

}  // namespace bakewell
