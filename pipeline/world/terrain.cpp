#include "world/terrain.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/cell_text.h"
#include "core/groups.h"
#include "geometry/terrain/tiles.h"
#include "world/reads.h"

namespace bakewell {
namespace {

constexpr size_t least_tiles_in_memory = 48;
constexpr size_t tiles_a_thread = 8;

struct LentTerrain {
  Terrain* terrain = nullptr;
};

ReadKind read_kind_of(Stage stage) { return stage == Stage::source ? source_read : carved_read; }

}  // namespace

Terrain::Terrain(Engine& engine)
    : decoded_(engine.blobs(), std::max(least_tiles_in_memory, tiles_a_thread * job_count())) {
  engine.lend(LentTerrain{this});
  for (const Stage stage : {Stage::source, Stage::carved}) {
    engine.provide(read_kind_of(stage), [this, stage](const std::string& name) {
      const auto block = block_at(name);
      if (!block) return Hash{};
      const auto& stored = block->tile->at(stage);
      return stored ? stored->blocks[block->block.y * block->landscape->layout.blocks_a_side() + block->block.x]
                    : Hash{};
    });
  }
  engine.provide(cover_read, [this](const std::string& name) {
    const Cell cell = parse_cell(name).value_or(Cell{});
    const Box box = box_of_cell(cell, cover_cell_m).grown(1);
    std::string bytes;
    for (const Landscape& landscape : landscapes)
      bytes += landscape.layout.bounds().overlaps(box) ? to_bytes(landscape.name, landscape.layout) : "";
    return hash_bytes(bytes);
  });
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
  const auto landscape = std::find_if(landscapes.begin(), landscapes.end(),
                                      [&](const Landscape& item) { return item.name == name.substr(0, tile_at); });
  if (!block || !tile || landscape == landscapes.end()) return std::nullopt;
  const Layout& layout = landscape->layout;
  const auto within = [](Cell cell, Cell size) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y;
  };
  if (!within(*tile, layout.grid) || !within(*block, {layout.blocks_a_side(), layout.blocks_a_side()}))
    return std::nullopt;
  return BlockName{&*landscape, &landscape->tiles[layout.tile_index(*tile)], *block};
}

TerrainWindow Landscape::window(Stage stage, Cell first, Cell size) const {
  TerrainWindow window{layout, first, size};
  for (const Cell cell : tiles_gathered(layout, first, size)) {
    if (const auto& stored = tile(cell).at(stage)) window.tiles[cell] = stored->blob;
  }
  return window;
}

const Landscape& Terrain::landscape_under(const Box& area) const {
  const auto under = std::find_if(landscapes.begin(), landscapes.end(),
                                  [&](const Landscape& landscape) { return landscape.layout.bounds().overlaps(area); });
  return under == landscapes.end() ? landscapes.front() : *under;
}

std::vector<const Tile*> Terrain::tiles_under(const Box& area) const {
  std::vector<const Tile*> tiles;
  for (const Landscape& landscape : landscapes) {
    for (const Cell cell : landscape.layout.tiles_in(area)) tiles.push_back(&landscape.tile(cell));
  }
  return tiles;
}

AssetIds Terrain::tiles_read(const std::vector<Read>& reads) const {
  AssetIds ids;
  for (const Read& read : reads) {
    if (const auto block = block_named(read.id); block && (ids.empty() || ids.back() != block->tile->subject.asset))
      ids.push_back(block->tile->subject.asset);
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
    : terrain_(*step.borrow<LentTerrain>().terrain), stage_(stage), step_(step) {}

std::vector<TerrainPoint> RecordedGround::stack_at(Vec2 point) {
  if (const Cell cover = cell_at(point, cover_cell_m); cover != last_cover_) {
    step_.depend_on(cover_read(cell_text(cover)));
    last_cover_ = cover;
  }
  std::vector<TerrainPoint> stack;
  for (int number = 0; number < count_of(terrain_.landscapes); ++number) {
    const Landscape& landscape = terrain_.landscapes[number];
    const Layout& layout = landscape.layout;
    for (const TilePlace& place : locate(layout, point)) {
      const Tile& tile = landscape.tiles[layout.tile_index(place.tile)];
      const auto& stored = tile.at(stage_);
      const Cell block{place.cell.x / layout.block_cells(), place.cell.y / layout.block_cells()};
      if (&tile != last_tile_ || block != last_block_) {
        step_.depend_on(read_kind_of(stage_)(
            fmt::format("{}/{}/{}_{}", landscape.name, tile_suffix(place.tile), block.x, block.y)));
      }
      if (&tile != last_tile_) last_heights_ = stored ? terrain_.heights(stored->blob) : nullptr;
      last_tile_ = &tile;
      last_block_ = block;
      const auto found = stored ? interpolate(layout, *last_heights_, place) : std::nullopt;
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
