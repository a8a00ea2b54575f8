#include <fmt/format.h>

#include "core/json.h"
#include "formats/png_writer.h"
#include "geometry/terrain/tiles.h"
#include "steps/carved_sources.h"
#include "steps/height_decoding.h"
#include "steps/world.h"

namespace bakewell {
namespace {

constexpr StepKind carve_step{"carve", 2};
constexpr StepKind encode_step{"encode", 2, true};

constexpr int64_t carving_bytes_a_sample = 24;

struct Carved {
  StoredTile stored;
  CarveWitnesses witnesses;
};

std::string encode_tile(Build& build, const Layout& layout, const HeightImage& heights, bool was_carved) {
  HeightImage image = crop(heights, {}, {layout.file_size(), layout.file_size()});
  if (!layout.holds_metres) return write_png(in_samples(layout, std::move(image)), was_carved);
  return encode_floats(build, "tile.exr", std::string(bytes_of(image.metres)), image.width);
}

Product describe_landscape(Build& build, const Landscape& landscape) {
  const Layout& layout = landscape.layout;
  Json facts{{"version", 1},
             {"grid", {layout.grid.x, layout.grid.y}},
             {"tile_size", layout.file_size()},
             {"spacing", layout.spacing_m},
             {"origin", {layout.origin.x, layout.origin.y}},
             {"height", layout.holds_metres ? Json() : Json{layout.lowest_m, layout.highest_m}},
             {"shared_edges", layout.shared_edges},
             {"size", {layout.samples.x, layout.samples.y}}};
  if (layout.void_sample && !layout.holds_metres) facts["nodata"] = *layout.void_sample;
  const std::string text = json_text(facts);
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
  const auto compute = [&](StepContext& step) {
    const RoadBed bed = bed_of(build, pieces, bounds.grown(rules.reach_m(layout.spacing_m)));
    if (bed.faces.empty()) return Carved{source};
    step.expect_memory(static_cast<int64_t>(square(layout.tile_size)) * carving_bytes_a_sample);
    const auto before = world.terrain.heights(source);
    HeightImage after = carve_tile(*before, layout, tile.cell, bed, rules);
    Carved carved{store_tile(after, layout, step), pick_witnesses(*before, after, layout, tile.cell, bed)};
    world.terrain.keep_in_memory(carved.stored, std::move(after));
    return carved;
  };
  // With no road near it, there is nothing worth caching.
  const Carved result =
      pieces.empty()
          ? Carved{source}
          : build.engine.run(id, carve_step, hash_values(source.blob, layout, tile.cell, pieces, rules), compute).value;
  const StoredTile& carved = tile.carved.emplace(result.stored);
  asset.product = {.bounds = bounds,
                   .settings = hash_values(layout, rules),
                   .reads = {{"heights:" + tile.file, source.blob}, {"beds:" + id, hash_values(pieces)}}};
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
