#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/finding.h"
#include "geometry/terrain/seams.h"
#include "geometry/terrain/tiles.h"

namespace bakewell {

/// Tiles that no landscape owns, and that lost the same parent.
struct OrphanGroup {
  struct Tile {
    std::string path;
    Cell cell;
    bool in_use = false;             ///< Only the entry is left over: a living landscape owns its file.
    std::optional<double> mean_z;    ///< Read as `frame` would read it.
    std::optional<double> ground_z;  ///< The mean of the real tile in the same cell.
  };
  Subject subject;
  std::string parent;
  std::optional<Cell> parent_grid;  ///< Where the parent lives, and they lie outside it.
  std::vector<Tile> tiles;
  std::string frame_name;  ///< The landscape that they seem to have been made for.
  std::optional<Layout> frame;
};

Findings report_orphans(const OrphanGroup& group);
Findings report_missing_tile(const Subject& tile, const std::string& path, const Box& bounds);
Findings report_tile_size(const Subject& tile, const std::string& path, Cell size, int expected, const Box& bounds);
Findings report_seam(const Subject& tile, const std::string& path, const std::string& neighbour_path, const Seam& seam);
Findings report_misfit(const Subject& landscape, Misfit misfit);
Findings report_unknown_spacing(const Subject& landscape, const std::string& path);
Findings report_carved_source(const Subject& subject, const std::string& path);
Findings check_terrain_precision(const Subject& landscape, const std::string& path, int bits, const Layout& layout);

}  // namespace bakewell
