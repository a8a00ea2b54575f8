#include "geometry/terrain/ground.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bakewell {

TilePlaces locate(const Layout& layout, Vec2 point) {
  if (!layout.bounds().grown(1e-6).contains(point)) return {};
  const Vec2 at = (point - layout.origin) * (1 / layout.spacing_m);
  const int cells = layout.tile_cells();
  const Cell cell{std::clamp(floor_int(at.x), 0, layout.samples.x - 2),
                  std::clamp(floor_int(at.y), 0, layout.samples.y - 2)};
  const auto on_edge = [&](double value, int index) { return index > 0 && index % cells == 0 && value - index < 1e-9; };
  TilePlaces found;
  for (int y = cell.y; y >= cell.y - int{on_edge(at.y, cell.y)}; --y) {
    for (int x = cell.x; x >= cell.x - int{on_edge(at.x, cell.x)}; --x) {
      found.places.at(found.count++) = {{x / cells, y / cells}, {x % cells, y % cells}, {at.x - x, at.y - y}};
    }
  }
  return found;
}

std::optional<TerrainPoint> interpolate(const Layout& layout, const HeightImage& tile, const TilePlace& place) {
  constexpr double no_floor_z = -1e6;
  const auto corner = [&](int x, int y) { return layout.height_at(tile, place.cell.x + x, place.cell.y + y); };
  std::array corners{corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)};
  const auto [u, v] = place.share;
  if (std::isnan(corners[0] + corners[1] + corners[2] + corners[3])) {
    const std::array weights{(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v};
    const double nearest_z = corners[std::max_element(weights.begin(), weights.end()) - weights.begin()];
    for (size_t k = 0; k < corners.size(); ++k) {
      if (!std::isnan(corners[k])) continue;
      if (weights[k] > 1e-6) return std::nullopt;
      corners[k] = nearest_z;
    }
  }
  const auto [a, b, c, d] = corners;
  const double one = u > v ? a + (b - a) * u + (d - b) * v : a + (c - a) * v + (d - c) * u;
  const double other = u + v < 1 ? a + (b - a) * u + (c - a) * v : d + (c - d) * (1 - u) + (b - d) * (1 - v);
  return TerrainPoint{.z = mix(mix(a, b, u), mix(c, d, u), v),
                      .low_z = std::min(one, other),
                      .high_z = std::max(one, other),
                      .slope = Vec2{mix(b - a, d - c, v), mix(c - a, d - b, u)} * (1 / layout.spacing_m),
                      .floor_z = layout.holds_metres ? no_floor_z : layout.lowest_m,
                      .tile = place.tile};
}

}  // namespace bakewell
