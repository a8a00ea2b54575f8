#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/hash.h"
#include "geometry/terrain/seams.h"
#include "world/terrain.h"

namespace bakewell {

struct LandscapeFacts {
  Layout layout;
  std::string first_file;  ///< The first that could be read, of which the next two speak.
  int bits = 16;
  bool spacing_is_unknown = false;  ///< The file says where it lies, but not in square metres.
  Misfit misfit = Misfit::none;
  std::string stretched_by;              ///< The file's projection, if its cells are far from their true size there.
  std::optional<double> guessed_unit_m;  ///< Of its heights, where nothing says and its grid is not in metres.
};

/// Of a landscape that is resampled from a survey.
struct SurveyCover {
  double void_share = 0;
  Box void_area;  ///< Of the tiles that have any.
  bool fills_voids = false;
};

/// Two rasters of a survey that give some of the same ground a height.
struct SurveyConflict {
  std::string under;
  std::string over;  ///< The one that is used.
  bool over_is_finer = false;
  double share = 0;   ///< Of that ground, where they disagree.
  double mean_m = 0;  ///< By how much they do there.
  Vec2 at;
  double tolerance_m = 0;  ///< By how much they may differ and still agree.
  bool is_seam = false;    ///< They only meet, and the figures are of the step along their common edge.
};

/// The rasters of a survey that hold no heights.
struct SurveyCompanions {
  Names names;
};

/// Of one file of a tiled landscape, which is absent or could be read.
struct TileFacts {
  std::string path;
  Box bounds;
  std::optional<Cell> size;  ///< Nothing if there is no file.
  int declared_size = 0;
};

/// Of the tile that a seam is laid to.
struct SeamFacts {
  std::string path;
  std::string neighbour_path;
  Seam seam;
};

/// A file of source terrain that is an earlier build's carve.
struct CarvedSource {
  std::string path;
  Hash content;
};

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
  Names unread_models;  ///< Any of these may have the files for its textures.
};

}  // namespace bakewell
