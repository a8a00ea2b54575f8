#pragma once

#include <array>
#include <vector>

#include "core/hash.h"
#include "geometry/terrain/layout.h"

namespace bakewell {

/// A tile's outermost heights in metres, from left to right or from top to bottom.
struct TileEdges {
  std::vector<float> top;
  std::vector<float> bottom;
  std::vector<float> left;
  std::vector<float> right;
  bool slopes_at_bottom = false;  ///< Most of that edge differs from the row inside it.
  bool slopes_at_right = false;
  std::array<Hash, 4> inner{};  ///< Of the row just inside each edge, in the order above.
};

TileEdges edges_of(const Layout& layout, const HeightImage& tile);

/// For each tile of a layout, its edges, or null for a hole.
using AllEdges = std::vector<const TileEdges*>;

/// Where two tiles disagree on the row that they share.
struct Seam {
  Cell first;
  Cell second;  ///< To the right of the first, or below it.
  int samples = 0;
  double worst_m = 0;
  Vec2 worst_at;
};

std::vector<Seam> find_seams(const Layout& layout, const AllEdges& edges);

/// What a landscape's edges say against the way in which it is declared.
enum class Misfit { none, rows_reversed, edges_not_shared, edges_shared };

Misfit find_misfit(const Layout& layout, const AllEdges& edges);

}  // namespace bakewell
