#include "terrain/tiles.h"

#include <charconv>

#include "core/files.h"
#include "core/groups.h"

namespace bakewell {
namespace {

void compare_edges(const Layout& layout, Seam seam, const std::vector<uint16_t>& a, const std::vector<uint16_t>& b,
                   std::vector<Seam>& seams) {
  const Vec2 along = seam.first.y == seam.second.y ? Vec2{0, layout.spacing_m} : Vec2{layout.spacing_m, 0};
  for (int i = 0; i < count_of(a); ++i) {
    const double gap_m = std::abs(a[i] - b[i]) * layout.step_m();
    if (gap_m > 0) ++seam.samples;
    if (gap_m <= seam.worst_m) continue;
    seam.worst_m = gap_m;
    seam.worst_at = layout.tile_bounds(seam.second).low + along * i;
  }
  if (seam.samples > 0) seams.push_back(seam);
}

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

HeightImage cut_tile(const HeightImage& heightmap, Cell tile, int tile_size) {
  HeightImage result{tile_size, tile_size};
  result.samples.reserve(result.index(0, tile_size));
  for (int y = 0; y < tile_size; ++y) {
    const int row = std::min(tile.y * (tile_size - 1) + y, heightmap.height - 1);
    for (int x = 0; x < tile_size; ++x)
      result.samples.push_back(heightmap.at(std::min(tile.x * (tile_size - 1) + x, heightmap.width - 1), row));
  }
  return result;
}

std::vector<Hash> hash_blocks(const HeightImage& tile, int block_cells) {
  std::vector<Hash> hashes;
  std::string bytes;
  for (int top = 0; top < tile.height - 1; top += block_cells) {
    for (int left = 0; left < tile.width - 1; left += block_cells) {
      bytes.clear();
      const auto row_bytes = static_cast<size_t>(std::min(block_cells + 1, tile.width - left)) * sizeof(uint16_t);
      for (int y = top; y <= std::min(top + block_cells, tile.height - 1); ++y) {
        bytes.append(reinterpret_cast<const char*>(&tile.samples[tile.index(left, y)]), row_bytes);
      }
      hashes.push_back(hash_bytes(bytes));
    }
  }
  return hashes;
}

TileEdges edges_of(const HeightImage& tile) {
  TileEdges edges;
  for (int x = 0; x < tile.width; ++x) {
    edges.top.push_back(tile.at(x, 0));
    edges.bottom.push_back(tile.at(x, tile.height - 1));
  }
  for (int y = 0; y < tile.height; ++y) {
    edges.left.push_back(tile.at(0, y));
    edges.right.push_back(tile.at(tile.width - 1, y));
  }
  return edges;
}

std::vector<Seam> find_seams(const Layout& layout, const std::vector<const TileEdges*>& edges) {
  const auto at = [&](int x, int y) {
    return x < layout.grid.x && y < layout.grid.y ? edges[layout.tile_index({x, y})] : nullptr;
  };
  std::vector<Seam> seams;
  for (int y = 0; y < layout.grid.y; ++y) {
    for (int x = 0; x < layout.grid.x; ++x) {
      const TileEdges* here = at(x, y);
      if (here == nullptr) continue;
      if (const TileEdges* next = at(x + 1, y))
        compare_edges(layout, {{x, y}, {x + 1, y}}, here->right, next->left, seams);
      if (const TileEdges* next = at(x, y + 1))
        compare_edges(layout, {{x, y}, {x, y + 1}}, here->bottom, next->top, seams);
    }
  }
  return seams;
}

std::optional<TileName> parse_tile_name(const std::string& path) {
  static const Names height_formats{".png", ".r16", ".raw", ".exr", ".tif", ".tiff", ".asc", ".hgt"};
  if (!contains(height_formats, extension_of(path))) return std::nullopt;
  std::string name = without_extension(file_name_of(path));
  const auto y = take_number(name, "_y");
  const auto x = take_number(name, "_x");
  if (!x || !y) return std::nullopt;
  return TileName{name, {*x, *y}};
}

std::string tile_path(const std::string& pattern, Cell tile) {
  return replace_all(replace_all(pattern, "{x}", std::to_string(tile.x)), "{y}", std::to_string(tile.y));
}

}  // namespace bakewell
