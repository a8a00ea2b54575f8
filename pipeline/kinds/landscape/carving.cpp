#include "kinds/landscape/carving.h"

#include <fmt/format.h>

#include "assets/build.h"
#include "formats/png_writer.h"
#include "geometry/terrain/recarving.h"
#include "kinds/landscape/carved_sources.h"
#include "kinds/landscape/decoding.h"
#include "world/reads.h"
#include "world/world.h"

namespace bakewell {
namespace {

constexpr StepKind carve_step{"carve", 5};
constexpr StepKind encode_step{"encode", 2, true};
constexpr int64_t carving_bytes_a_sample = 24;
constexpr double cost_us_a_sample = 0.05;

struct Carved {
  StoredTile stored;
  CarveWitnesses witnesses;
  bool was_carved_before = false;
};

std::string encode_tile(Build& build, const Layout& layout, const HeightImage& heights, bool was_carved) {
  HeightImage image = crop(heights, {}, {layout.file_size(), layout.file_size()});
  if (!layout.holds_metres) return write_png(in_samples(layout, std::move(image)), was_carved);
  return encode_floats(build, "tile.exr", std::string(bytes_of(image.metres)), image.width);
}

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
  const Box within_reach = bounds.grown(rules.reach_m(layout.spacing_m));
  const std::vector<Hash> pieces = world.pieces_in(within_reach);
  const auto compute = [&](StepContext& step) {
    const RoadBed bed = world.bed_of(pieces, within_reach);
    if (bed.faces.empty()) return Carved{source};
    step.expect_memory(static_cast<int64_t>(square(layout.tile_size)) * carving_bytes_a_sample);
    const auto before = world.terrain.heights(source);
    HeightImage after = carve_tile(*before, layout, tile.cell, bed, rules);
    Carved carved{store_tile(after, layout, step), pick_witnesses(*before, after, layout, tile.cell, bed),
                  was_carved_before(*before, after, layout, tile.cell, bed, rules)};
    world.terrain.keep_in_memory(carved.stored, std::move(after));
    return carved;
  };
  // With no road near it, there is nothing worth caching.
  const Carved result =
      pieces.empty()
          ? Carved{source}
          : build.engine.run(id, carve_step, hash_values(source.blob, layout, tile.cell, pieces, rules), compute).value;
  const StoredTile& carved = tile.carved.emplace(result.stored);
  tile.looks_carved = result.was_carved_before;
  asset.product = {.bounds = bounds,
                   .settings = hash_values(layout, rules),
                   .reads = {{heights_read(tile.file), source.blob}, {beds_read(id.text()), hash_values(pieces)}}};
  if (!result.witnesses.carved.empty())
    asset.product->points = {{carved_points, result.witnesses.carved}, {untouched_points, result.witnesses.untouched}};
  if (build.goal != Goal::check) {
    const bool changed = carved.blob != source.blob;
    const auto file =
        build.engine.try_run(id, encode_step, hash_values(carved.blob, changed, layout), [&](StepContext& step) {
          return step.store(encode_tile(build, layout, *world.terrain.heights(carved), changed));
        });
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
      tasks.push_back(build.graph.add([&] { carve(build, landscape, tile); }));
      tile.carving = tasks.back();
    }
  }
  return tasks;
}

}  // namespace bakewell
