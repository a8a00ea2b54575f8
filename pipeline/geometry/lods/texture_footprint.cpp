#include "geometry/lods/texture_footprint.h"

#include <algorithm>
#include <cmath>
#include "core/geometry.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

constexpr int footprint_side = TextureFootprint::cells_a_side;

/// A bit for each cell that a range of U or V touches, in a map that repeats.
uint64_t cells_between(float low, float high) {
  constexpr float rounding = 1e-3F;
  if (!(high - low < 1)) return ~uint64_t{0};
  const float start = std::floor(low) - 1;
  const int last = static_cast<int>((high - start + rounding) * footprint_side);
  uint64_t cells = 0;
  for (int cell = static_cast<int>((low - start - rounding) * footprint_side); cell <= last; ++cell)
    cells |= uint64_t{1} << (cell % footprint_side);
  return cells;
}

uint64_t cells_between(float low, float high, Wrap wrap) {
  if (wrap == Wrap::clamp) return cells_between(std::clamp(low, 0.0F, 1.0F), std::clamp(high, 0.0F, 1.0F));
  const bool is_mirrored = wrap == Wrap::mirror && !(low >= 0 && high <= 1);
  return cells_between(low, high) | (is_mirrored ? cells_between(-high, -low) : 0);
}

void add_islands(const Part& part, const SurfaceMaterial& surface, TextureFootprint& footprint) {
  const std::vector<uint32_t> alike =
      first_alike(part.uv_sets[surface.uv_set].data(), part.vertex_count(), 2 * sizeof(float));
  UnionFind islands(part.vertex_count());
  for (size_t corner = 0; corner < part.indices.size(); ++corner)
    islands.join(static_cast<int>(alike[part.indices[corner]]),
                 static_cast<int>(alike[part.indices[corner - corner % 3]]));
  // An island's leader is its first vertex.
  std::vector<std::pair<glm::vec2, glm::vec2>> bounds;
  for (int vertex = 0; vertex < count_of(alike); ++vertex) {
    const glm::vec2 uv = surface.uv_of(part, vertex);
    bounds.emplace_back(uv, uv);
    auto& [low, high] = bounds[islands.leader(vertex)];
    low = glm::min(low, uv);
    high = glm::max(high, uv);
  }
  footprint.rows.resize(footprint_side);
  for (int vertex = 0; vertex < count_of(alike); ++vertex) {
    if (islands.leader(vertex) != vertex) continue;
    const auto& [low, high] = bounds[vertex];
    const uint64_t columns = cells_between(low.x, high.x, surface.wraps[0]);
    const uint64_t rows = cells_between(low.y, high.y, surface.wraps[1]);
    for (int row = 0; row < footprint_side; ++row) footprint.rows[row] |= (rows >> row & 1U) != 0 ? columns : 0;
  }
}

}  // namespace

std::vector<TextureFootprint> texture_footprints(const Model& model, const std::vector<SurfaceMaterial>& surfaces) {
  const Materials materials{surfaces};
  std::vector<TextureFootprint> footprints(model.images.size());
  for (const Part& part : model.parts) {
    const SurfaceMaterial& surface = materials.surface_of(part);
    if (part.level != Part::no_level && surface.image >= 0 && surface.uv_set < part.uv_sets.size())
      add_islands(part, surface, footprints.at(surface.image));
  }
  return footprints;
}

Thumbnail within_footprint(Thumbnail map, const TextureFootprint& footprint) {
  const int height = map.height();
  for (int y = 0; y < height; ++y) {
    // A texel of a small map is larger than a cell.
    uint64_t row = 0;
    for (int cell = y * footprint_side / height; cell * height < (y + 1) * footprint_side; ++cell)
      row |= footprint.rows.at(cell);
    for (int x = 0; x < map.width; ++x) {
      bool is_shown = false;
      for (int cell = x * footprint_side / map.width; cell * map.width < (x + 1) * footprint_side; ++cell)
        is_shown = is_shown || (row >> cell & 1U) != 0;
      if (!is_shown) std::fill_n(&map.values[4 * (y * map.width + x)], 4, 0);
    }
  }
  return map;
}

}  // namespace bakewell
