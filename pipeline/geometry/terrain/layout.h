#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/box_index.h"

namespace bakewell {

/// A rectangle of heights, row by row from the top. One of its two lists is filled.
struct HeightImage {
  int width = 0;
  int height = 0;
  std::vector<uint16_t> samples;  ///< On a layout's range.
  std::vector<float> metres;      ///< For what samples cannot hold. A void is NaN.

  size_t index(int x, int y) const {
    return static_cast<size_t>(y) * static_cast<size_t>(width) + static_cast<size_t>(x);
  }
  uint16_t at(int x, int y) const { return samples[index(x, y)]; }
};

/// Where a landscape's samples lie. Neighbouring tiles share their edge row, so sample (i, j) of tile t is at
///
///     x = origin.x + (t.x * (tile_size - 1) + i) * spacing_m,   likewise y,
///     z = lowest_m + sample / 65535 * (highest_m - lowest_m).
///
/// Where a landscape's files share no edge, each tile has borrowed one, and is a sample larger than its file.
struct Layout {
  Cell grid;
  int tile_size = 0;
  Cell samples;  ///< Of real ground. What fills the last tiles beyond them is padding.
  double spacing_m = 1;
  Vec2 origin;
  double lowest_m = 0;
  double highest_m = 0;

  bool shared_edges = true;        ///< In its files.
  bool holds_metres = false;       ///< It has no range, and is published as floats.
  std::optional<int> void_sample;  ///< What is published for a void, where it has any and a range.

  /// Enough tiles for that many samples.
  static Layout cut(Cell ground, int file_size, bool files_share_edges) {
    const int cells = file_size - int{files_share_edges};
    const auto tiles_for = [&](int count) { return (count - int{files_share_edges} + cells - 1) / cells; };
    return {.grid = {tiles_for(ground.x), tiles_for(ground.y)},
            .tile_size = cells + 1,
            .samples = ground,
            .shared_edges = files_share_edges};
  }

  int file_size() const { return tile_size - int{!shared_edges}; }
  int tile_cells() const { return tile_size - 1; }
  Cell first_sample(Cell tile) const { return {tile.x * tile_cells(), tile.y * tile_cells()}; }
  int tile_index(Cell tile) const { return tile.y * grid.x + tile.x; }
  double step_m() const { return (highest_m - lowest_m) / 65535; }
  double metres(double sample) const { return lowest_m + sample * step_m(); }
  double height_at(const HeightImage& image, int x, int y) const {
    return image.metres.empty() ? metres(image.at(x, y)) : image.metres[image.index(x, y)];
  }
  Vec2 position(int column, int row) const { return origin + Vec2{column * spacing_m, row * spacing_m}; }
  Box bounds() const { return {origin, position(samples.x - 1, samples.y - 1)}; }
  Box tile_bounds(Cell tile) const {
    return {position(tile.x * tile_cells(), tile.y * tile_cells()),
            position((tile.x + 1) * tile_cells(), (tile.y + 1) * tile_cells())};
  }

  /// The tiles that an area touches, row by row.
  std::vector<Cell> tiles_in(const Box& area) const {
    const Box inside = overlap_of(area, {origin, tile_bounds({grid.x - 1, grid.y - 1}).high}).grown(1e-6);
    std::vector<Cell> tiles;
    for_each_cell({inside.low - origin, inside.high - origin}, tile_cells() * spacing_m, [&](Cell tile) {
      if (tile.x >= 0 && tile.y >= 0 && tile.x < grid.x && tile.y < grid.y) tiles.push_back(tile);
    });
    return tiles;
  }

  /// Reads of the ground are recorded in blocks of about 32 m, which start afresh in each tile.
  int block_cells() const { return std::clamp(static_cast<int>(32 / spacing_m), 2, 64); }
  int blocks_a_side() const { return (tile_cells() + block_cells() - 1) / block_cells(); }
  Box block_bounds(Cell tile, Cell block) const {
    const auto corner = [&](int offset) {
      return position(tile.x * tile_cells() + std::min((block.x + offset) * block_cells(), tile_cells()),
                      tile.y * tile_cells() + std::min((block.y + offset) * block_cells(), tile_cells()));
    };
    return {corner(0), corner(1)};
  }
};

inline std::string tile_suffix(Cell tile) { return "x" + std::to_string(tile.x) + "_y" + std::to_string(tile.y); }

}  // namespace bakewell
