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

Carved carve_stored_tile(StepContext& step, const StoredTile& source, const Layout& layout, Cell tile,
                         const std::vector<Hash>& pieces, const CarveRules& rules) {
  RoadBed bed;
  for (const Hash& blob : pieces) {
    const auto piece = step.blobs().load<Piece>(blob);
    piece.add_to(bed, layout.tile_bounds(tile).grown(rules.reach_m(layout.spacing_m, piece.cut_or_fill_m)));
  }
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

constexpr Step carve_step({"carve", 6}, carve_stored_tile);
constexpr Step encode_step({"encode", 2, true}, encode_tile);

}  // namespace

void carve(Build& build, const AssetId& id) {
  World& world = build.world();
  const Tile* found = world.terrain.find_tile(id);
  if (found == nullptr) return;
  const Tile& tile = *found;
  const Landscape& landscape = *world.terrain.find_landscape(folder_of(id.name()));
  const Layout& layout = landscape.layout;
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
  std::vector<Hash> pieces;
  for (const auto& [owner, piece] : world.pieces_carving(bounds, layout.spacing_m)) pieces.push_back(piece.blob);
  // With no road near it, there is nothing worth caching.
  const Carved result = pieces.empty()
                            ? Carved{source}
                            : build.engine.run(id, carve_step, source, layout, tile.cell, pieces, rules).value;
  const StoredTile& carved = result.stored;
  world.terrain.put_carved(id, carved);
  if (result.was_carved_before) build.graph.put(carved_looks_index, id.text(), true);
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

std::vector<Earthwork> tile_earthworks(const Build& build) {
  std::vector<Earthwork> all;
  for (const Landscape& landscape : build.world().terrain.landscapes()) {
    for (const Cell cell : landscape.cells()) {
      const Box bounds = landscape.layout.tile_bounds(cell);
      all.push_back({landscape.id_of_tile(cell),
                     square(landscape.layout.tile_size) * cost_us_a_sample,
                     bounds.centre(),
                     {bounds},
                     true});
    }
  }
  return all;
}

}  // namespace bakewell
