#include "world/terrain.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/cell_text.h"
#include "core/groups.h"
#include "engine/task_graph.h"
#include "geometry/terrain/tiles.h"
#include "world/reads.h"

namespace bakewell {
namespace {

constexpr size_t least_tiles_in_memory = 48;
constexpr size_t tiles_a_thread = 8;

constexpr Index<Kept<std::vector<Landscape>>> landscapes_index{"landscapes"};
/// By the tile's id.
constexpr Index<Kept<StoredTile>> carved_tiles_index{"carved tiles"};

/// A digest of some blocks, by stage, tile and place. A unit that has read a block depends on this, and not on the
/// tile.
constexpr Index<Hash> block_groups_index{"groups of blocks"};
constexpr int blocks_a_group = 4;

std::string group_key(Stage stage, const AssetId& tile, Cell block) {
  return fmt::format("{} {} {}_{}", static_cast<int>(stage), tile.name(), block.x / blocks_a_group,
                     block.y / blocks_a_group);
}

struct LentTerrain {
  Terrain* terrain = nullptr;
};

bool covers(const Landscape& landscape, Cell cover) {
  return landscape.layout.bounds().overlaps(box_of_cell(cover, cover_cell_m).grown(1));
}

ReadKind read_kind_of(Stage stage) { return stage == Stage::source ? source_read : carved_read; }

}  // namespace

Terrain::Terrain(Engine& engine)
    : engine_(engine), decoded_(engine.blobs(), std::max(least_tiles_in_memory, tiles_a_thread * job_count())) {
  engine.lend(LentTerrain{this});
  for (const Stage stage : {Stage::source, Stage::carved}) {
    engine.provide(read_kind_of(stage), [this, stage](const std::string& name) {
      const auto block = block_at(name);
      if (!block) return Hash{};
      engine_.graph().has(block_groups_index,
                          group_key(stage, block->landscape->id_of_tile(block->tile), block->block));
      const StoredTile* tile = stored_unrecorded(*block->landscape, block->tile, stage);
      return tile != nullptr ? tile->blocks[block->block.y * block->landscape->layout.blocks_a_side() + block->block.x]
                             : Hash{};
    });
  }
  engine.provide(cover_read, [this](const std::string& name) {
    const Cell cell = parse_cell(name).value_or(Cell{});
    std::string bytes;
    for (const Landscape& landscape : landscapes())
      bytes += covers(landscape, cell) ? to_bytes(landscape.name, landscape.layout) : "";
    return hash_bytes(bytes);
  });
}

void Terrain::put_landscapes(std::vector<Landscape> all) {
  if (!all.empty()) engine_.graph().put(landscapes_index, "", engine_.values().keep(std::move(all)));
}

void Terrain::put_block_groups(Stage stage, const AssetId& tile, const std::vector<Hash>& blocks) {
  const int side = landscape_of(tile).layout.blocks_a_side();
  for (int top = 0; top < side; top += blocks_a_group) {
    for (int left = 0; left < side; left += blocks_a_group) {
      std::vector<Hash> group;
      for (int y = top; y < std::min(side, top + blocks_a_group); ++y) {
        for (int x = left; x < std::min(side, left + blocks_a_group); ++x) group.push_back(blocks.at(y * side + x));
      }
      engine_.graph().put(block_groups_index, group_key(stage, tile, {left, top}), hash_values(group));
    }
  }
}

void Terrain::put_source(const AssetId& tile, std::optional<StoredTile> source) {
  if (source) put_block_groups(Stage::source, tile, source->blocks);
  engine_.graph().put(source_tiles_index, tile.text(),
                      source ? std::optional(engine_.values().keep(std::move(*source))) : std::nullopt);
}

void Terrain::put_tile(Tile tile) {
  const std::string id = tile.subject.asset.text();
  engine_.graph().put(tiles_index, id, engine_.values().keep(std::move(tile)));
}

void Terrain::put_carved(const AssetId& tile, StoredTile carved) {
  put_block_groups(Stage::carved, tile, carved.blocks);
  engine_.graph().put(carved_tiles_index, tile.text(), engine_.values().keep(std::move(carved)));
}

const std::vector<Landscape>& Terrain::landscapes() const {
  static const std::vector<Landscape> none;
  const auto kept = engine_.graph().first(landscapes_index);
  return kept ? engine_.values()[*kept] : none;
}

const Landscape* Terrain::find_landscape(std::string_view name) const {
  for (const Landscape& landscape : landscapes()) {
    if (landscape.name == name) return &landscape;
  }
  return nullptr;
}

const Tile* Terrain::find_tile(const AssetId& id) const {
  const auto kept = engine_.graph().first(tiles_index, id.text());
  return kept ? &engine_.values()[*kept] : nullptr;
}

const StoredTile* Terrain::stored(const Landscape& landscape, Cell cell, Stage stage) const {
  const Graph& graph = engine_.graph();
  const std::string id = landscape.id_of_tile(cell).text();
  const auto kept =
      stage == Stage::source ? graph.first(source_tiles_index, id).value() : graph.first(carved_tiles_index, id);
  return kept ? &engine_.values()[*kept] : nullptr;
}

const StoredTile* Terrain::stored_unrecorded(const Landscape& landscape, Cell cell, Stage stage) const {
  const ObservingLooks by_no_unit(nullptr);
  return stored(landscape, cell, stage);
}

std::optional<BlockName> Terrain::block_named(const ReadId& read) const {
  if (!read.is(source_read) && !read.is(carved_read)) return std::nullopt;
  return block_at(read.name());
}

std::optional<BlockName> Terrain::block_at(std::string_view name) const {
  const size_t tile_at = name.rfind("/x");
  const size_t block_from = name.rfind('/');
  if (tile_at == std::string_view::npos || tile_at == block_from) return std::nullopt;
  const auto tile = parse_cell(name.substr(tile_at + 2, block_from - tile_at - 2), "_y");
  const auto block = parse_cell(name.substr(block_from + 1));
  const Landscape* landscape = find_landscape(name.substr(0, tile_at));
  if (!block || !tile || landscape == nullptr) return std::nullopt;
  const Layout& layout = landscape->layout;
  const auto within = [](Cell cell, Cell size) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y;
  };
  if (!within(*tile, layout.grid) || !within(*block, {layout.blocks_a_side(), layout.blocks_a_side()}))
    return std::nullopt;
  return BlockName{landscape, *tile, *block};
}

std::vector<Cell> Landscape::cells() const {
  std::vector<Cell> all;
  for (int y = 0; y < layout.grid.y; ++y) {
    for (int x = 0; x < layout.grid.x; ++x) all.push_back({x, y});
  }
  return all;
}

TerrainWindow window_of(const Layout& layout, Cell first, Cell size,
                        const std::function<std::optional<Hash>(Cell)>& heights_of) {
  TerrainWindow window{layout, first, size};
  for (const Cell cell : tiles_gathered(layout, first, size)) {
    if (const auto blob = heights_of(cell)) window.tiles[cell] = *blob;
  }
  return window;
}

TerrainWindow Terrain::window(const Landscape& landscape, Stage stage, Cell first, Cell size) const {
  return window_of(landscape.layout, first, size, [&](Cell cell) {
    const StoredTile* heights = stored(landscape, cell, stage);
    return heights != nullptr ? std::optional(heights->blob) : std::nullopt;
  });
}

const Landscape& Terrain::landscape_under(const Box& area) const {
  const std::vector<Landscape>& all = landscapes();
  const auto under = std::find_if(all.begin(), all.end(),
                                  [&](const Landscape& landscape) { return landscape.layout.bounds().overlaps(area); });
  return under == all.end() ? all.front() : *under;
}

std::vector<const Tile*> Terrain::tiles_under(const Box& area) const {
  std::vector<const Tile*> tiles;
  for (const Landscape& landscape : landscapes()) {
    for (const Cell cell : landscape.layout.tiles_in(area)) tiles.push_back(&tile(landscape, cell));
  }
  return tiles;
}

std::vector<Box> Terrain::holes_under(const Box& area) const {
  std::vector<Box> holes;
  for (const Tile* tile : tiles_under(area)) {
    if (!tile->source) holes.push_back(landscape_of(tile->subject.asset).layout.tile_bounds(tile->cell));
  }
  return holes;
}

AssetIds Terrain::tiles_read(const std::vector<Read>& reads) const {
  AssetIds ids;
  for (const Read& read : reads) {
    if (const auto block = block_named(read.id)) ids.push_back(block->landscape->id_of_tile(block->tile));
  }
  sort_unique(ids);
  return ids;
}

std::shared_ptr<const HeightImage> load_heights(StepContext& step, const Hash& tile_blob) {
  return step.borrow<LentTerrain>().terrain->heights(tile_blob);
}

void keep_heights_in_memory(StepContext& step, const Hash& tile_blob, HeightImage heights) {
  step.borrow<LentTerrain>().terrain->keep_in_memory(tile_blob, std::move(heights));
}

HeightImage load_window(StepContext& step, const TerrainWindow& window) {
  return gather(window.layout, window.first, window.size, [&](Cell cell) {
    const auto blob = window.tiles.find(cell);
    return blob == window.tiles.end() ? nullptr : load_heights(step, blob->second);
  });
}

RecordedGround::RecordedGround(StepContext& step, Stage stage)
    : terrain_(*step.borrow<LentTerrain>().terrain), landscapes_(terrain_.landscapes()), stage_(stage), step_(step) {}

void RecordedGround::move_to(const Landscape& landscape, Cell tile) {
  if (&landscape == last_landscape_ && tile == last_tile_) return;
  const StoredTile* stored = terrain_.stored_unrecorded(landscape, tile, stage_);
  last_heights_ = stored != nullptr ? terrain_.heights(stored->blob) : nullptr;
  last_landscape_ = &landscape;
  last_tile_ = tile;
  last_block_.reset();
}

const AssetId& RecordedGround::id_of_tile(const TerrainPoint& point) {
  const auto [entry, is_new] = tile_ids_.try_emplace({point.landscape, point.tile});
  if (is_new) entry->second = landscapes_[point.landscape].id_of_tile(point.tile);
  return entry->second;
}

std::vector<TerrainPoint> RecordedGround::stack_at(Vec2 point) {
  if (const Cell cover = cell_at(point, cover_cell_m); cover != last_cover_) {
    step_.depend_on(cover_read(cell_text(cover)));
    last_cover_ = cover;
    covering_.clear();
    for (int number = 0; number < count_of(landscapes_); ++number) {
      if (covers(landscapes_[number], cover)) covering_.push_back(number);
    }
  }
  std::vector<TerrainPoint> stack;
  for (const int number : covering_) {
    const Landscape& landscape = landscapes_[number];
    const Layout& layout = landscape.layout;
    for (const TilePlace& place : locate(layout, point)) {
      move_to(landscape, place.tile);
      const Cell block{place.cell.x / layout.block_cells(), place.cell.y / layout.block_cells()};
      // A road that runs along the edge of a block crosses it thousands of times.
      if (block != last_block_ && blocks_read_.emplace(number, place.tile, block).second) {
        step_.depend_on(read_kind_of(stage_)(
            fmt::format("{}/{}/{}_{}", landscape.name, tile_suffix(place.tile), block.x, block.y)));
      }
      last_block_ = block;
      const auto found = last_heights_ ? interpolate(layout, *last_heights_, place) : std::nullopt;
      if (!found) continue;
      stack.push_back(*found);
      stack.back().landscape = number;
      break;
    }
  }
  if (stack.size() > 1)
    std::stable_sort(stack.begin(), stack.end(),
                     [](const TerrainPoint& a, const TerrainPoint& b) { return a.z > b.z; });
  return stack;
}

}  // namespace bakewell
