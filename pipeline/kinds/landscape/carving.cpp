#include "kinds/landscape/carving.h"

#include <fmt/format.h>
#include <map>

#include "assets/build.h"
#include "engine/task_graph.h"
#include "formats/exr_writer.h"
#include "formats/png_writer.h"
#include "geometry/terrain/recarving.h"
#include "kinds/landscape/carved_sources.h"
#include "kinds/landscape/decoding.h"
#include "world/reads.h"
#include "world/world.h"

namespace bakewell {
namespace {

constexpr int64_t carving_bytes_a_sample = 24;
constexpr double cost_us_a_sample = 0.05;

// A tile that more pieces than this reach is carved in squares, so that an edit carves only its own.
constexpr size_t most_pieces_carved_at_once = 64;
constexpr int blocks_a_square = 4;

/// Some of a tile's samples, with all the pieces that may carve them.
struct CarveSquare {
  Cell first;  ///< In the tile.
  int side = 0;
  std::vector<Hash> source_blocks;
  std::vector<Hash> pieces;
};

struct CarvedSquare {
  Cell first;
  std::optional<Hash> heights;  ///< Nothing where it is as its source.
  CarveWitnesses witnesses;
  CarvedBlocks blocks;
};

/// `source` is the blob of the whole tile, of which the square's blocks stand for all that is used.
CarvedSquare carve_stored_square(StepContext& step, const Unkeyed<Hash>& source, const Layout& layout, Cell tile,
                                 const CarveSquare& square, const CarveRules& rules) {
  const Cell first{layout.first_sample(tile).x + square.first.x, layout.first_sample(tile).y + square.first.y};
  const Box bounds{layout.position(first.x, first.y),
                   layout.position(first.x + square.side - 1, first.y + square.side - 1)};
  RoadBed bed;
  for (const Hash& blob : square.pieces) {
    const auto piece = step.blobs().load<Piece>(blob);
    piece.add_to(bed, bounds.grown(rules.reach_m(layout.spacing_m, piece.cut_or_fill_m)));
  }
  if (bed.faces.empty()) return {square.first};
  step.expect_memory(int64_t{square.side} * square.side * carving_bytes_a_sample);
  const HeightImage before = crop(*load_heights(step, source.value), square.first, {square.side, square.side});
  HeightImage after = carve_square(before, layout, first, bed, rules);
  CarvedSquare carved{square.first, step.store(to_bytes(after)), pick_witnesses(before, after, layout, first, bed),
                      count_carved_blocks(before, after, layout, first, bed, rules)};
  keep_heights_in_memory(step, *carved.heights, std::move(after));
  return carved;
}

StoredTile join_squares(StepContext& step, const StoredTile& source, const std::map<Cell, Hash>& squares,
                        int block_cells) {
  const auto before = load_heights(step, source.blob);
  const auto first = load_heights(step, squares.begin()->second);
  const auto stored = [&](const Hash& blob, const HeightImage& after) {
    return StoredTile{blob, rehash_blocks(after, block_cells, *before, source.blocks)};
  };
  if (first->width == before->width) return stored(squares.begin()->second, *first);
  HeightImage after = *before;
  for (const auto& [place, blob] : squares) paste(*load_heights(step, blob), place, after);
  StoredTile tile = stored(step.store(to_bytes(after)), after);
  keep_heights_in_memory(step, tile.blob, std::move(after));
  return tile;
}

Hash encode_tile(StepContext& step, const Hash& heights, const Layout& layout, bool was_carved) {
  HeightImage image = crop(*load_heights(step, heights), {}, {layout.file_size(), layout.file_size()});
  if (!layout.holds_metres) return step.store(write_png(in_samples(layout, std::move(image)), was_carved));
  return step.store(write_exr(image, in_parallel));
}

constexpr Step carve_step({"carve", 6}, carve_stored_square);
constexpr Step join_step({"join", 1}, join_squares);
constexpr Step encode_step({"encode", 4, true}, encode_tile);

using OwnedPieces = std::vector<std::pair<AssetId, StoredPiece>>;

/// Only those that some piece reaches. Neighbours share an edge, as tiles do, and the last overlaps the one before it.
std::vector<CarveSquare> squares_of(const Layout& layout, Cell tile, const StoredTile& source,
                                    const OwnedPieces& pieces, const CarveRules& rules) {
  const int block = layout.block_cells();
  const int tile_cells = layout.tile_size - 1;
  const int cells =
      pieces.size() > most_pieces_carved_at_once ? std::min(tile_cells, blocks_a_square * block) : tile_cells;
  std::vector<CarveSquare> squares;
  for (int top = 0; top < tile_cells; top += cells) {
    for (int left = 0; left < tile_cells; left += cells) {
      CarveSquare square{{std::min(left, tile_cells - cells), std::min(top, tile_cells - cells)}, cells + 1};
      const Vec2 corner =
          layout.tile_bounds(tile).low + Vec2{1.0 * square.first.x, 1.0 * square.first.y} * layout.spacing_m;
      const Box bounds{corner, corner + Vec2{1, 1} * (cells * layout.spacing_m)};
      for (const auto& [owner, piece] : pieces) {
        if (piece.bounds.grown(rules.reach_m(layout.spacing_m, piece.cut_or_fill_m)).overlaps(bounds))
          square.pieces.push_back(piece.blob);
      }
      for (int y = square.first.y / block; y <= (square.first.y + cells - 1) / block; ++y) {
        for (int x = square.first.x / block; x <= (square.first.x + cells - 1) / block; ++x)
          square.source_blocks.push_back(source.blocks.at(y * layout.blocks_a_side() + x));
      }
      if (!square.pieces.empty()) squares.push_back(std::move(square));
    }
  }
  return squares;
}

struct CarvedTile {
  StoredTile stored;
  CarveWitnesses witnesses;
  CarvedBlocks blocks;
};

CarvedTile carve_in_squares(Build& build, const Tile& tile, const Layout& layout, const StoredTile& source,
                            const OwnedPieces& pieces) {
  const CarveRules rules = build.world().carve_rules();
  const std::vector<CarveSquare> squares = squares_of(layout, tile.cell, source, pieces, rules);
  std::vector<CarvedSquare> results(squares.size());
  in_parallel(squares.size(), [&](size_t i) {
    results[i] =
        build.engine.run(tile.subject.asset, carve_step, {source.blob}, layout, tile.cell, squares[i], rules).value;
  });
  CarvedTile carved{source};
  std::map<Cell, Hash> changed;
  for (const CarvedSquare& square : results) {
    if (square.heights) changed[square.first] = *square.heights;
    append(carved.witnesses.carved, square.witnesses.carved);
    append(carved.witnesses.untouched, square.witnesses.untouched);
    carved.blocks = {carved.blocks.judged + square.blocks.judged, carved.blocks.carved + square.blocks.carved};
  }
  carved.witnesses.thin();
  if (!changed.empty())
    carved.stored = build.engine.run(tile.subject.asset, join_step, source, changed, layout.block_cells()).value;
  return carved;
}

}  // namespace

void carve(Build& build, const AssetId& id) {
  World& world = build.world();
  const Tile* found = world.terrain.find_tile(id);
  if (found == nullptr) return;
  const Tile& tile = *found;
  const Landscape& landscape = world.terrain.landscape_of(id);
  const Layout& layout = landscape.layout;
  Asset asset{{tile.subject, {tile.file}, {landscape_id(landscape.name)}}};
  append(asset.sources, tile.more_files);
  if (!tile.source) {
    build.engine.skip(id, carve_step);
    return build.add(std::move(asset));
  }
  const StoredTile& source = *world.terrain.stored(landscape, tile.cell, Stage::source);
  const Box bounds = layout.tile_bounds(tile.cell);
  asset.ground_area = bounds;
  const CarveRules rules = world.carve_rules();
  const OwnedPieces near = world.pieces_carving(bounds, layout.spacing_m);
  std::vector<Hash> pieces;
  for (const auto& [owner, piece] : near) pieces.push_back(piece.blob);
  const CarvedTile result = carve_in_squares(build, tile, layout, source, near);
  const StoredTile& carved = result.stored;
  world.terrain.put_carved(id, carved);
  if (result.blocks.show_a_carve()) build.graph.put(carved_looks_index, id.text(), true);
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
