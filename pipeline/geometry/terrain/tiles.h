#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/hash.h"
#include "geometry/terrain/layout.h"

namespace bakewell {

/// A rectangle of an image, padded with its edge values where that ends.
HeightImage crop(const HeightImage& image, Cell first, Cell size);

/// Lays a part over an image of the same kind of samples. What falls beyond the image is left out.
void paste(const HeightImage& part, Cell first, HeightImage& image);

template <class T>
void flip_rows(std::vector<T>& values, int width) {
  for (auto top = values.begin(), end = values.end(); end - top > width; top += width, end -= width)
    std::swap_ranges(top, top + width, end - width);
}

inline void flip_rows(HeightImage& image) {
  flip_rows(image.samples, image.width);
  flip_rows(image.metres, image.width);
}

/// Gives a tile's samples, or null for a hole. It may lack the last row and column, which are its neighbours' first.
using TileSource = std::function<std::shared_ptr<const HeightImage>(Cell tile)>;
/// The tiles that `gather` asks for.
std::vector<Cell> tiles_gathered(const Layout& layout, Cell first, Cell size);
/// A rectangle of a landscape's samples, padded with its edge values where that ends. Holes are voids.
HeightImage gather(const Layout& layout, Cell first, Cell size, const TileSource& source);

/// The same heights as 16-bit samples on the layout's range.
HeightImage in_samples(const Layout& layout, HeightImage image);
HeightImage in_metres(const Layout& layout, HeightImage image);

/// The hash of each block's samples, far edges included, row by row.
std::vector<Hash> hash_blocks(const HeightImage& tile, int block_cells);
/// The same, and quicker where most blocks are as they were `before`.
std::vector<Hash> rehash_blocks(const HeightImage& tile, int block_cells, const HeightImage& before,
                                std::vector<Hash> hashes_before);

/// The parts of a file name such as `town_x3_y4.png`.
struct TileName {
  std::string stem;
  Cell cell;
};

bool is_height_file(const std::string& path);
/// Nothing unless the file is in a height format and its name ends in `_x<N>_y<N>`.
std::optional<TileName> parse_tile_name(const std::string& path);

}  // namespace bakewell
