#pragma once

#include <algorithm>
#include <optional>

#include "geometry/terrain/layout.h"

namespace bakewell {

/// The most quads along a cell's side. It bounds the memory that one takes to mesh.
inline constexpr int most_cell_quads = 1024;

/// How a landscape is cut into the cells that an engine streams. A quad is the square between four samples.
struct CellLayout {
  Layout terrain;
  int quads = 0;  ///< Along the side of a cell. The last cells to the east and south may have fewer.

  /// With no size, a cell is a tile. A tile that is too large to stream is cut evenly.
  static CellLayout of(const Layout& terrain, std::optional<double> size_m) {
    constexpr double largest_default_m = 1024;
    constexpr int fewest_quads = 4;
    const double wanted = std::round(size_m.value_or(largest_default_m) / terrain.spacing_m);
    const int most = static_cast<int>(std::clamp<double>(wanted, fewest_quads, most_cell_quads));
    if (size_m) return {terrain, most};
    const int parts = (terrain.tile_cells() + most - 1) / most;
    return {terrain, (terrain.tile_cells() + parts - 1) / parts};
  }

  double cell_m() const { return quads * terrain.spacing_m; }
  Cell count() const { return {(terrain.samples.x - 2) / quads + 1, (terrain.samples.y - 2) / quads + 1}; }
  bool has(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < count().x && cell.y < count().y; }

  /// The nearest, for a place off the landscape.
  Cell cell_at(Vec2 place) const {
    const Cell cell = bakewell::cell_at(place - terrain.origin, cell_m());
    return {std::clamp(cell.x, 0, count().x - 1), std::clamp(cell.y, 0, count().y - 1)};
  }

  Cell first_sample(Cell cell) const { return {cell.x * quads, cell.y * quads}; }
  Cell last_sample(Cell cell) const {
    return {std::min((cell.x + 1) * quads, terrain.samples.x - 1),
            std::min((cell.y + 1) * quads, terrain.samples.y - 1)};
  }
  Box bounds(Cell cell) const {
    const Cell first = first_sample(cell);
    const Cell last = last_sample(cell);
    return {terrain.position(first.x, first.y), terrain.position(last.x, last.y)};
  }

  /// The groups of `span` by `span` cells, as if each were one.
  CellLayout in_groups(int span) const { return {terrain, quads * span}; }

  /// Near its middle, so that floats stay precise. It does not move when the ground does.
  Vec3 pivot(Cell cell) const {
    return {round_to(bounds(cell).centre().x, 1), round_to(bounds(cell).centre().y, 1), 0};
  }
};

}  // namespace bakewell
