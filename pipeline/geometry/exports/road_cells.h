#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "core/box_index.h"
#include "geometry/exports/thinning.h"
#include "geometry/roads/surface/road_mesh.h"

namespace bakewell {

/// For each level after the first. The last keeps a road clear of ground that is carved to the default depth.
inline constexpr std::array<Leeway, 3> level_leeways{{{0.02, 0.05}, {0.05, 0.15}, {0.1, 0.4}}};

/// The levels to make of a road.
struct RoadThinning {
  int levels = 0;
  std::vector<Leeway> leeways;  ///< Collision is made with the first, so there is one even for a lone level.

  static RoadThinning of(int levels) {
    return {levels, {level_leeways.begin(), level_leeways.begin() + std::max(1, levels - 1)}};
  }
};

/// The part of a road or junction that lies on one tile.
struct RoadCell {
  Cell tile;
  Box bounds;
  Vec3 pivot;  ///< At a whole metre near its middle.
  std::vector<RoadMesh> levels;
  RoadMesh collision;  ///< The tops and the kerbs' faces, as one nameless material.
};

struct CellGrid {
  Vec2 origin;
  double cell_m = 0;
};

/// Each triangle goes whole to the tile that its middle is on.
std::map<Cell, std::vector<Piece>> split_pieces(const std::vector<Piece>& pieces, const CellGrid& grid);

/// `meshes` are at least two levels, as collision is made from the second. Nothing if they are empty.
std::optional<RoadCell> cell_of_levels(Cell tile, std::vector<RoadMesh> meshes, int levels);

/// `finish` makes a mesh of pieces.
std::vector<RoadCell> cut_into_cells(const std::vector<Piece>& pieces, const CellGrid& grid,
                                     const RoadThinning& thinning,
                                     const std::function<RoadMesh(const std::vector<Piece>&)>& finish);

}  // namespace bakewell
