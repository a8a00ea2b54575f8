#include "geometry/exports/unreal_sizes.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/limits.h"

namespace bakewell {
namespace {

// Any version takes this many a side. More need World Partition, so they are chosen only for a landscape that must have
// them.
constexpr int most_usual_components = 32;
constexpr int most_components = 256;
// Smaller sections cost many draw calls.
constexpr int least_usual_section_quads = 63;
constexpr int largest_tile_size = 8193;

/// For each size of component, from the largest, the grid that holds that many samples.
std::vector<UnrealGrid> grids_around(Cell samples) {
  std::vector<UnrealGrid> grids;
  for (const int section_quads : {255, 127, 63, 31, 15, 7}) {
    for (const int sections : {2, 1}) {
      const int quads = section_quads * sections;
      const auto components_for = [&](int count) { return std::max(1, (count - 1 + quads - 1) / quads); };
      grids.push_back({section_quads, sections, {components_for(samples.x), components_for(samples.y)}});
    }
  }
  return grids;
}

int components_a_side(const UnrealGrid& grid) { return std::max(grid.components.x, grid.components.y); }

}  // namespace

std::optional<UnrealGrid> unreal_grid_of(Cell samples) {
  for (const UnrealGrid& grid : grids_around(samples)) {
    const int most = grid.section_quads >= least_usual_section_quads ? most_components : most_usual_components;
    if (grid.samples() == samples && components_a_side(grid) <= most) return grid;
  }
  return std::nullopt;
}

UnrealGrid unreal_grid_around(Cell samples) {
  const std::vector<UnrealGrid> grids = grids_around(samples);
  const auto area_of = [](const UnrealGrid& grid) { return int64_t{grid.samples().x} * grid.samples().y; };
  UnrealGrid best = grids.front();
  for (const UnrealGrid& grid : grids) {
    const bool is_fit = grid.section_quads >= least_usual_section_quads || grid.samples() == samples;
    if (is_fit && components_a_side(grid) <= most_usual_components && area_of(grid) < area_of(best)) best = grid;
  }
  return best;
}

SquareTiling unreal_tiling_around(int side, int preferred_tile_size) {
  for (int total = side;; ++total) {
    total = unreal_grid_around({total, total}).samples().x;
    std::optional<SquareTiling> best;
    for (int count = 1; count <= most_tiles_a_side; ++count) {
      const int size = total / count;
      if (total % count == 0 && size <= largest_tile_size && (!best || size >= preferred_tile_size))
        best = {size, count};
    }
    if (best) return *best;
  }
}

}  // namespace bakewell
