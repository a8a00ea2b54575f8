#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/exports/terrain_form.h"
#include "manifest/project.h"
#include "manifest/setting.h"

namespace bakewell {

struct LandscapeSpec {
  std::string tile_pattern;  ///< With {x} and {y}; empty where there is one `heightmap`.
  std::string heightmap;
  Cell grid;
  int tile_size = 505;
  bool shared_edges = true;
  bool rows_count_up = false;   ///< Tile 0 is at the bottom of the picture that the files make.
  std::optional<Cell> samples;  ///< Of ground, where the last tiles are padded.
  std::optional<double> spacing_m;
  std::optional<Vec2> origin;
  HeightFormat format;
  Names layer_patterns;
  std::vector<TerrainExportSpec> exports;
  Names survey;       ///< Patterns of rasters, in place of tiles or a heightmap.
  double fill_m = 0;  ///< How far into a void of theirs the ground is carried.

  Cell samples_in_tiles() const {
    const int shared = int{shared_edges};
    return {grid.x * (tile_size - shared) + shared, grid.y * (tile_size - shared) + shared};
  }
};

struct TileSpec {
  std::string parent;
  Cell cell;
  std::string file;
};

void read_landscape(Settings& keys, const Project& project, LandscapeSpec& landscape);
void read_world(const Setting& section, Project& project);
void read_tile(Settings& keys, const Project& project, TileSpec& tile);
void resolve_landscapes(const Project& project, Findings& mistakes);

}  // namespace bakewell
