#pragma once

#include <array>
#include <optional>
#include <vector>

#include "geometry/terrain/layout.h"

namespace bakewell {

/// The terrain at one point.
struct TerrainPoint {
  double z = 0;
  /// An engine splits each cell along one diagonal or the other. These are the two heights that it might show.
  double low_z = 0;
  double high_z = 0;
  Vec2 slope;
  double floor_z = 0;  ///< The lowest height that this landscape can hold.
  int landscape = 0;
  Cell tile;
};

/// The only way in which geometry code looks at terrain.
class Ground {
 public:
  Ground() = default;
  Ground(const Ground&) = delete;
  Ground& operator=(const Ground&) = delete;
  virtual ~Ground() = default;

  /// Each landscape that has ground at the point, the highest first.
  virtual std::vector<TerrainPoint> stack_at(Vec2 point) = 0;

  std::optional<TerrainPoint> at(Vec2 point) {
    const auto stack = stack_at(point);
    return stack.empty() ? std::nullopt : std::optional(stack.front());
  }
};

/// A point in a landscape's own terms.
struct TilePlace {
  Cell tile;
  Cell cell;   ///< In the tile.
  Vec2 share;  ///< Of the cell, from 0 to 1.
};

/// With no memory of its own to allocate, as every look at the terrain makes one.
struct TilePlaces {
  std::array<TilePlace, 4> places;
  size_t count = 0;

  const TilePlace* begin() const { return places.data(); }
  const TilePlace* end() const { return places.data() + count; }
};

/// The tiles that hold a point: none off the landscape, and more than one on a shared edge.
TilePlaces locate(const Layout& layout, Vec2 point);

/// Nothing in a cell that has a void at a corner, but on its sound edges.
std::optional<TerrainPoint> interpolate(const Layout& layout, const HeightImage& tile, const TilePlace& place);

}  // namespace bakewell
