#include "geometry/terrain/tiles.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "core/groups.h"
#include "core/paths.h"
#include "core/text.h"

namespace bakewell {
namespace {

/// Where one of a landscape's rows or columns is kept.
struct Line {
  int tile = 0;
  int within = 0;
};

Line line_at(int sample, int samples, int tiles, int tile_cells) {
  sample = std::min(sample, samples - 1);
  const int tile = std::min(sample / tile_cells, tiles - 1);
  return {tile, sample - tile * tile_cells};
}

Line column_at(const Layout& layout, int x) { return line_at(x, layout.samples.x, layout.grid.x, layout.tile_cells()); }
Line row_at(const Layout& layout, int y) { return line_at(y, layout.samples.y, layout.grid.y, layout.tile_cells()); }

/// Removes `marker` and the digits after it from the end of `name`.
std::optional<int> take_number(std::string& name, std::string_view marker) {
  const size_t at = lower_case(name).rfind(marker);
  if (at == std::string::npos) return std::nullopt;
  int number = 0;
  const char* end = name.data() + name.size();
  const auto result = std::from_chars(name.data() + at + marker.size(), end, number);
  if (result.ec != std::errc{} || result.ptr != end || std::abs(number) > 100'000) return std::nullopt;
  name.resize(at);
  return number;
}

}  // namespace

HeightImage crop(const HeightImage& image, Cell first, Cell size) {
  const auto cropped = [&](const auto& values) {
    std::decay_t<decltype(values)> result;
    if (values.empty()) return result;
    result.reserve(static_cast<size_t>(size.x) * static_cast<size_t>(size.y));
    const int inside = std::clamp(image.width - first.x, 0, size.x);
    for (int y = 0; y < size.y; ++y) {
      const auto* row = &values[image.index(0, std::min(first.y + y, image.height - 1))];
      if (inside > 0) result.insert(result.end(), row + first.x, row + first.x + inside);
      result.insert(result.end(), static_cast<size_t>(size.x - inside), row[image.width - 1]);
    }
    return result;
  };
  return {size.x, size.y, cropped(image.samples), cropped(image.metres)};
}

void paste(const HeightImage& part, Cell first, HeightImage& image) {
  const int width = std::min(part.width, image.width - first.x);
  const auto lay = [&](const auto& values, auto& into) {
    for (int y = 0; y < std::min(part.height, image.height - first.y) && !values.empty(); ++y)
      std::copy_n(&values[part.index(0, y)], width, &into[image.index(first.x, first.y + y)]);
  };
  lay(part.samples, image.samples);
  lay(part.metres, image.metres);
}

std::vector<Cell> tiles_gathered(const Layout& layout, Cell first, Cell size) {
  std::vector<Cell> tiles;
  for (int y = row_at(layout, first.y).tile; y <= row_at(layout, first.y + size.y - 1).tile; ++y) {
    for (int x = column_at(layout, first.x).tile; x <= column_at(layout, first.x + size.x - 1).tile; ++x)
      tiles.push_back({x, y});
  }
  return tiles;
}

HeightImage gather(const Layout& layout, Cell first, Cell size, const TileSource& source) {
  std::map<int, std::vector<std::pair<int, int>>> columns;
  std::map<int, std::vector<std::pair<int, int>>> rows;
  for (int x = 0; x < size.x; ++x)
    columns[column_at(layout, first.x + x).tile].emplace_back(x, column_at(layout, first.x + x).within);
  for (int y = 0; y < size.y; ++y)
    rows[row_at(layout, first.y + y).tile].emplace_back(y, row_at(layout, first.y + y).within);
  HeightImage result{size.x, size.y};
  result.samples.resize(result.index(0, size.y));
  for (const Cell cell : tiles_gathered(layout, first, size)) {
    const auto tile = source(cell);
    if (!tile || tile->samples.empty()) result = in_metres(layout, std::move(result));
    const auto& own_columns = columns[cell.x];
    for (const auto& [y, from_y] : rows[cell.y]) {
      for (const auto& [x, from_x] : own_columns) {
        if (result.metres.empty()) {
          result.samples[result.index(x, y)] = tile->at(from_x, from_y);
        } else {
          result.metres[result.index(x, y)] = tile ? static_cast<float>(layout.height_at(*tile, from_x, from_y))
                                                   : std::numeric_limits<float>::quiet_NaN();
        }
      }
    }
  }
  return result;
}

HeightImage in_samples(const Layout& layout, HeightImage image) {
  const int void_sample = layout.void_sample.value_or(-1);
  image.samples.reserve(image.metres.size());
  for (const float height_m : std::exchange(image.metres, {})) {
    int sample = std::max(0, void_sample);
    if (!std::isnan(height_m)) {
      sample = static_cast<int>(std::clamp(std::round((height_m - layout.lowest_m) / layout.step_m()), 0.0, 65535.0));
      if (sample == void_sample) sample += sample == 0 ? 1 : -1;
    }
    image.samples.push_back(static_cast<uint16_t>(sample));
  }
  return image;
}

HeightImage in_metres(const Layout& layout, HeightImage image) {
  image.metres.reserve(image.samples.size());
  for (const uint16_t sample : std::exchange(image.samples, {}))
    image.metres.push_back(static_cast<float>(layout.metres(sample)));
  return image;
}

namespace {

/// Calls `visit` with the number of each block, and a function that gives its bytes in a tile of that size.
template <class Visit>
void for_each_block(Cell size, int block_cells, const Visit& visit) {
  size_t number = 0;
  for (int top = 0; top < size.y - 1; top += block_cells) {
    for (int left = 0; left < size.x - 1; left += block_cells) {
      visit(number++, [&](const HeightImage& tile) {
        std::string bytes;
        const auto count = static_cast<size_t>(std::min(block_cells + 1, size.x - left));
        bytes.reserve(count * static_cast<size_t>(block_cells + 1) * sizeof(float));
        const auto add = [&](const auto* row) {
          bytes.append(reinterpret_cast<const char*>(row), count * sizeof *row);
        };
        for (int y = top; y <= std::min(top + block_cells, size.y - 1); ++y) {
          if (tile.metres.empty()) add(&tile.samples[tile.index(left, y)]);
          if (!tile.metres.empty()) add(&tile.metres[tile.index(left, y)]);
        }
        return bytes;
      });
    }
  }
}

}  // namespace

std::vector<Hash> hash_blocks(const HeightImage& tile, int block_cells) {
  std::vector<Hash> hashes;
  for_each_block({tile.width, tile.height}, block_cells,
                 [&](size_t /*number*/, const auto& bytes_in) { hashes.push_back(hash_bytes(bytes_in(tile))); });
  return hashes;
}

std::vector<Hash> rehash_blocks(const HeightImage& tile, int block_cells, const HeightImage& before,
                                std::vector<Hash> hashes_before) {
  for_each_block({tile.width, tile.height}, block_cells, [&](size_t number, const auto& bytes_in) {
    if (const std::string bytes = bytes_in(tile); bytes != bytes_in(before))
      hashes_before.at(number) = hash_bytes(bytes);
  });
  return hashes_before;
}

bool is_height_file(const std::string& path) {
  static const Names height_formats{".png", ".r16", ".raw", ".exr", ".tif", ".tiff", ".asc", ".hgt"};
  return contains(height_formats, extension_of(path));
}

std::optional<TileName> parse_tile_name(const std::string& path) {
  if (!is_height_file(path)) return std::nullopt;
  std::string name = without_extension(file_name_of(path));
  const auto y = take_number(name, "_y");
  const auto x = take_number(name, "_x");
  if (!x || !y) return std::nullopt;
  return TileName{name, {*x, *y}};
}

}  // namespace bakewell
