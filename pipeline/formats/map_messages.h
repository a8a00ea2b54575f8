#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/box_index.h"
#include "core/hash.h"
#include "core/text.h"
#include "formats/geojson.h"
#include "formats/height_file.h"
#include "geometry/world_frame.h"

namespace bakewell {

// What bakewell and the worker that holds GDAL say to each other.

/// One file, and those beside it that GDAL may read with it.
struct MapFile {
  std::string path;          ///< Whole.
  Names side_names;          ///< In its folder.
  std::string member;        ///< Of an archive, where only one is wanted.
  std::string text;          ///< To be read in place of the file's own.
  double height_factor = 1;  ///< For a unit that it does not state.
};

/// One raster of a survey's file.
struct LocatedRaster {
  std::string member;
  std::optional<Box> area;  ///< Of the world's grid. Nothing if it is far from the world.
  double cell_m = 0;
  Vec2 centre_deg;
  std::string grid;  ///< The same for rasters whose cells line up.
  HeightUnit unit;
  bool holds_heights = true;  ///< Else it came with them, as a mask or a count does, and no more is known of it.
};

/// Samples of the world's grid.
struct SurveyWindow {
  Vec2 first;
  double spacing_m = 1;
  Cell size;
  double fill_m = 0;     ///< How far into a void the ground is carried.
  int join_samples = 0;  ///< How far from a raster's edge the ground beside it is bent to meet it.
};

/// Of all that one raster gives to one window.
struct WindowDigest {
  Hash alone;  ///< Where it is the window's only raster.
  Hash among_others;
};

/// Ground that two rasters both give a height, or the seam along which they meet.
struct SurveyOverlap {
  int under = 0;  ///< Among the request's files.
  int over = 0;
  int64_t samples = 0;
  int64_t disagreements = 0;  ///< Those that differ by more than two surveys of such cells would.
  double sum_of_disagreements_m = 0;
  Vec2 at;  ///< Of one of those.
  double tolerance_m = 0;
  bool is_seam = false;
};

/// What is taken from a file that has both.
struct MapShapes {
  GeoFeature::Shape shape = GeoFeature::Shape::lines;
  /// With lines: the points that have any of these tags come too, and so do turn restrictions.
  Names keys_of_points;
};

struct MapRequest {
  enum class Task { read_heights, locate_rasters, digest, resample, read_features, project_features };
  Task task = Task::read_heights;
  std::vector<MapFile> files;  ///< Several only to resample, where a later one lies over an earlier.
  std::optional<WorldFrame> world;
  std::vector<SurveyWindow> windows;  ///< Only one to resample.
  MapShapes shapes;
  std::vector<GeoFeature> features;
  std::string crs;  ///< Of those features.
};

struct MapReply {
  std::string error;
  HeightFile heights;  ///< With no image for a plain or coloured picture, which is left to OpenImageIO.
  std::vector<LocatedRaster> rasters;
  std::vector<GeoFeature> features;
  std::vector<SurveyOverlap> overlaps;
  std::vector<WindowDigest> digests;  ///< For each window.
};

}  // namespace bakewell
