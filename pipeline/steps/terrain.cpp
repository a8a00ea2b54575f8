#include "steps/terrain.h"
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/groups.h"
#include "terrain/tiles.h"

namespace bakewell {
namespace {

// A step also depends on which landscapes lie in each square of this size that it looks in, be that none.
constexpr double cover_cell_m = 512;
constexpr size_t tiles_in_memory = 48;

}  // namespace

std::optional<Cell> parse_cell(const std::string& text) {
  const Names parts = split(text, '_');
  const auto x = parse_number(parts.front());
  const auto y = parse_number(parts.back());
  if (parts.size() != 2 || !x || !y || std::abs(*x) > 1e9 || std::abs(*y) > 1e9) return std::nullopt;
  return Cell{static_cast<int>(*x), static_cast<int>(*y)};
}

Terrain::Terrain(Engine& engine) : decoded_(engine.blobs(), tiles_in_memory) {
  for (const Stage stage : {Stage::source, Stage::carved}) {
    engine.provide(stage == Stage::source ? "source" : "carved", [this, stage](const std::string& name) {
      const auto block = block_named("source:" + name);
      if (!block) return Hash{};
      const auto& stored = block->tile->at(stage);
      return stored ? stored->blocks[block->block.y * block->landscape->layout.blocks_a_side() + block->block.x]
                    : Hash{};
    });
  }
  engine.provide("cover", [this](const std::string& name) {
    const Cell cell = parse_cell(name).value_or(Cell{});
    const Box box = box_of_cell(cell, cover_cell_m).grown(1);
    std::string bytes;
    for (const Landscape& landscape : landscapes)
      bytes += landscape.layout.bounds().overlaps(box) ? to_bytes(landscape.name, landscape.layout) : "";
    return hash_bytes(bytes);
  });
}

std::optional<BlockName> Terrain::block_named(const std::string& read) const {
  if (!read.starts_with("source:") && !read.starts_with("carved:")) return std::nullopt;
  Names parts = split(read.substr(read.find(':') + 1), '/');
  if (parts.size() < 3) return std::nullopt;
  const auto block = parse_cell(parts.back());
  const auto tile = parse_cell(replace_all(replace_all(parts[parts.size() - 2], "x", ""), "y", ""));
  parts.resize(parts.size() - 2);
  const auto landscape = std::find_if(landscapes.begin(), landscapes.end(),
                                      [name = joined(parts, "/")](const Landscape& item) { return item.name == name; });
  if (!block || !tile || landscape == landscapes.end()) return std::nullopt;
  const Layout& layout = landscape->layout;
  const auto within = [](Cell cell, Cell size) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y;
  };
  if (!within(*tile, layout.grid) || !within(*block, {layout.blocks_a_side(), layout.blocks_a_side()}))
    return std::nullopt;
  return BlockName{&*landscape, &landscape->tiles[layout.tile_index(*tile)], *block};
}

std::vector<Hash> Landscape::blobs_gathered(Stage stage, Cell first, Cell size) const {
  std::vector<Hash> blobs;
  for (const Cell cell : tiles_gathered(layout, first, size))
    blobs.push_back(tile(cell).at(stage) ? tile(cell).at(stage)->blob : Hash{});
  return blobs;
}

HeightImage Terrain::gather(const Landscape& landscape, Stage stage, Cell first, Cell size) {
  return bakewell::gather(landscape.layout, first, size, [&](Cell cell) {
    const auto& stored = landscape.tile(cell).at(stage);
    return stored ? heights(*stored) : nullptr;
  });
}

Names Terrain::tiles_read(const std::vector<Read>& reads) const {
  Names ids;
  for (const Read& read : reads) {
    if (const auto block = block_named(read.name)) ids.push_back(block->tile->subject.asset);
  }
  sort_unique(ids);
  return ids;
}

std::vector<TerrainPoint> RecordedGround::stack_at(Vec2 point) {
  if (const Cell cover = cell_at(point, cover_cell_m); cover != last_cover_) {
    step_.depend_on(fmt::format("cover:{}_{}", cover.x, cover.y));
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
        step_.depend_on(fmt::format("{}:{}/{}/{}_{}", stage_ == Stage::source ? "source" : "carved", landscape.name,
                                    tile_suffix(place.tile), block.x, block.y));
      }
      if (&tile != last_tile_) last_heights_ = stored ? terrain_.heights(*stored) : nullptr;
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
