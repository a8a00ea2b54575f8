#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assets/build.h"
#include "formats/height_file.h"
#include "geometry/meshes/model.h"
#include "geometry/terrain/seams.h"
#include "world/terrain.h"

namespace bakewell {

/// A landscape with its tiles, while it is being read.
struct TiledLandscape : Landscape {
  std::vector<Tile> tiles;  ///< Row by row.

  Tile& tile(Cell cell) { return tiles[layout.tile_index(cell)]; }
};

/// How to read one file of a landscape.
struct Decoding {
  std::string path;
  HeightFormat format;
  std::optional<double> spacing_m;  ///< Overrides the file's own.
  int cut_size = 0;                 ///< Of the tiles to cut it into, or 0 to keep it whole.
  bool shared_edges = true;
};

struct DecodedHeights {
  struct Part {
    Hash blob;
    std::optional<double> mean_m;  ///< Nothing if it is all void.
  };

  std::optional<SourceFault> fault;
  Cell size;
  int bits = 0;
  bool carved = false;
  double spacing_m = 1;
  std::optional<Georeference> place;
  HeightRange extremes{infinity, -infinity};
  std::optional<int> void_sample;  ///< What stands for its voids, if it has any, in 16 bits.
  TileEdges edges;                 ///< Of a file that is kept whole.
  std::vector<Part> parts;         ///< Row by row.
  std::optional<double> guessed_unit_m;
};

/// Decodes a file into the cache.
DecodedHeights decode_heights(Build& build, const AssetId& asset, const Decoding& decoding);

/// A file as it was saved, with no landscape to say how to read it.
std::optional<HeightFile> read_heights_uncached(Build& build, const std::string& path,
                                                std::optional<SourceFault>& fault);

/// As if it were a file of one tile.
DecodedHeights store_metres(const HeightImage& tile, const Layout& layout, StepContext& step);

}  // namespace bakewell
