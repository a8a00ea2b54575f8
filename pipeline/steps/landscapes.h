#pragma once

#include "steps/build.h"
#include "steps/terrain.h"
#include "terrain/tiles.h"

namespace bakewell {

struct DecodedHeights {
  struct Part {
    StoredTile stored;
    TileEdges edges;
    double mean_sample = 0;
  };
  std::optional<SourceFault> fault;
  Cell size;
  int bits = 0;
  bool carved = false;
  std::vector<Part> parts;  ///< Row by row.
};

/// Decodes a file into the cache: cut into tiles of `cut_size`, or whole if that is 0.
DecodedHeights decode_heights(Build& build, const std::string& asset, const std::string& path, int cut_size,
                              int block_cells);

/// Decodes and checks every landscape's tiles. One that is faulty becomes a hole.
void read_landscapes(Build& build, Terrain& terrain);

/// The file of each cell of a tiled landscape, row by row, after any `tiles:` entries.
std::vector<Tile> declared_tiles(const Project& project, const Declared<LandscapeSpec>& landscape);

}  // namespace bakewell
