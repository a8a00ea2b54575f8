#include "geometry/terrain/seams.h"

#include <algorithm>
#include <cmath>

namespace bakewell {
namespace {

// Floats that two tools computed for one place may differ by this much.
constexpr double same_height_m = 0.0005;

struct Gap {
  int samples = 0;
  int worst = 0;
  double worst_m = 0;
  double total_m = 0;
};

/// A void agrees with anything.
Gap gap_between(const std::vector<float>& a, const std::vector<float>& b) {
  Gap gap;
  for (int i = 0; i < count_of(a); ++i) {
    const double gap_m = std::abs(a[i] - b[i]);
    if (!(gap_m > same_height_m)) continue;
    ++gap.samples;
    gap.total_m += gap_m;
    if (gap_m > gap.worst_m) gap.worst = i;
    gap.worst_m = std::max(gap.worst_m, gap_m);
  }
  return gap;
}

struct Neighbours {
  Cell first_cell;
  Cell second_cell;
  const TileEdges* first = nullptr;
  const TileEdges* second = nullptr;

  bool side_by_side() const { return first_cell.y == second_cell.y; }
  /// Ground that is mirrored about a seam has equal edges there, shared or not.
  bool is_mirrored() const {
    return side_by_side() ? first->inner[3] == second->inner[2] : first->inner[1] == second->inner[0];
  }
  Gap gap() const {
    return side_by_side() ? gap_between(first->right, second->left) : gap_between(first->bottom, second->top);
  }
};

std::vector<Neighbours> neighbours_of(const Layout& layout, const AllEdges& edges) {
  const auto at = [&](Cell cell) {
    return cell.x < layout.grid.x && cell.y < layout.grid.y ? edges[layout.tile_index(cell)] : nullptr;
  };
  std::vector<Neighbours> pairs;
  for (int y = 0; y < layout.grid.y; ++y) {
    for (int x = 0; x < layout.grid.x; ++x) {
      for (const Cell next : {Cell{x + 1, y}, Cell{x, y + 1}}) {
        if (at({x, y}) != nullptr && at(next) != nullptr) pairs.push_back({{x, y}, next, at({x, y}), at(next)});
      }
    }
  }
  return pairs;
}

}  // namespace

TileEdges edges_of(const Layout& layout, const HeightImage& tile) {
  const auto line = [&](Cell from, Cell step, int count) {
    std::vector<float> heights(static_cast<size_t>(count));
    for (int i = 0; i < count; ++i)
      heights[i] = static_cast<float>(layout.height_at(tile, from.x + i * step.x, from.y + i * step.y));
    return heights;
  };
  const auto row = [&](int y) { return line({0, y}, {1, 0}, tile.width); };
  const auto column = [&](int x) { return line({x, 0}, {0, 1}, tile.height); };
  TileEdges edges{row(0), row(tile.height - 1), column(0), column(tile.width - 1)};
  edges.slopes_at_bottom = 2 * gap_between(edges.bottom, row(tile.height - 2)).samples > tile.width;
  edges.slopes_at_right = 2 * gap_between(edges.right, column(tile.width - 2)).samples > tile.height;
  edges.inner = {hash_values(row(1)), hash_values(row(tile.height - 2)), hash_values(column(1)),
                 hash_values(column(tile.width - 2))};
  return edges;
}

std::vector<Seam> find_seams(const Layout& layout, const AllEdges& edges) {
  std::vector<Seam> seams;
  for (const Neighbours& pair : neighbours_of(layout, edges)) {
    const Gap gap = pair.gap();
    const Vec2 along = pair.side_by_side() ? Vec2{0, layout.spacing_m} : Vec2{layout.spacing_m, 0};
    if (gap.samples > 0)
      seams.push_back({pair.first_cell, pair.second_cell, gap.samples, gap.worst_m,
                       layout.tile_bounds(pair.second_cell).low + along * gap.worst});
  }
  return seams;
}

Misfit find_misfit(const Layout& layout, const AllEdges& edges) {
  int on_slopes = 0;
  int agreeing_on_slopes = 0;
  int disagreeing = 0;
  double as_declared_m = 0;
  double reversed_m = 0;
  for (const Neighbours& pair : neighbours_of(layout, edges)) {
    const Gap gap = pair.gap();
    const bool slopes =
        !pair.is_mirrored() && (pair.side_by_side() ? pair.first->slopes_at_right : pair.first->slopes_at_bottom);
    on_slopes += int{slopes};
    agreeing_on_slopes += int{slopes && 2 * gap.samples <= layout.tile_size};
    disagreeing += int{gap.samples > 0};
    if (pair.side_by_side()) continue;
    as_declared_m += gap.total_m;
    reversed_m += gap_between(pair.first->top, pair.second->bottom).total_m;
  }
  if (as_declared_m > 8 * reversed_m + 0.1 * layout.tile_size) return Misfit::rows_reversed;
  if (on_slopes > 0 && layout.shared_edges && agreeing_on_slopes == 0) return Misfit::edges_not_shared;
  return on_slopes > 0 && !layout.shared_edges && disagreeing == 0 ? Misfit::edges_shared : Misfit::none;
}

}  // namespace bakewell
