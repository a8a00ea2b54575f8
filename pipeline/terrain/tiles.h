#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/hash.h"
#include "terrain/layout.h"

namespace bakewell {

/// One tile of a larger heightmap, padded with the edge values where that ends.
HeightImage cut_tile(const HeightImage& heightmap, Cell tile, int tile_size);

/// The hash of each block's samples, far edges included, row by row.
std::vector<Hash> hash_blocks(const HeightImage& tile, int block_cells);

/// A tile's outermost samples, from left to right or from top to bottom.
struct TileEdges {
  std::vector<uint16_t> top;
  std::vector<uint16_t> bottom;
  std::vector<uint16_t> left;
  std::vector<uint16_t> right;
};

TileEdges edges_of(const HeightImage& tile);

/// Where two tiles disagree on the row that they share.
struct Seam {
  Cell first;
  Cell second;  ///< To the right of the first, or below it.
  int samples = 0;
  double worst_m = 0;
  Vec2 worst_at;
};

/// `edges` has an entry for each tile of the layout, null for a hole.
std::vector<Seam> find_seams(const Layout& layout, const std::vector<const TileEdges*>& edges);

/// The parts of a file name such as `town_x3_y4.png`.
struct TileName {
  std::string stem;
  Cell cell;
};

/// Nothing unless the file is in a height format and its name ends in `_x<N>_y<N>`.
std::optional<TileName> parse_tile_name(const std::string& path);
std::string tile_path(const std::string& pattern, Cell tile);

}  // namespace bakewell
