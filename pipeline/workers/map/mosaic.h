#pragma once

#include <vector>

#include "geometry/terrain/joins.h"
#include "workers/map/overlaps.h"
#include "workers/map/raster.h"

namespace bakewell {

/// Rasters on one grid. They are joined before they are resampled, so that the ground is smooth across their borders.
class Mosaic {
 public:
  /// Rasters must outlive it. Each has a number, by which the result knows it.
  Mosaic(const MapRaster& anchor, int number, const WorldFrame& world);

  bool try_to_add(const MapRaster& raster, int number);
  double cell_m() const { return cell_m_; }
  SurveyLayer resample(const SurveyWindow& window, OverlapTally& tally) const;

  /// Of its anchor alone.
  WindowDigest digest(const SurveyWindow& window) const;

 private:
  struct Piece {
    const MapRaster* raster;
    int number;
    Cell offset;  ///< Of its first pixel, among the anchor's.
  };

  /// Some of the anchor's grid.
  struct Patch {
    Cell first;
    HeightImage heights;
    HeightImage sources;  ///< As a layer's, but with NaN for no ground, so that GDAL can resample them.
  };

  const MapRaster& anchor() const { return *pieces_.front().raster; }
  /// Where it shrinks the survey, the kernel widens to match.
  double scale_for(const SurveyWindow& window) const { return std::min(1.0, cell_m_ / window.spacing_m); }
  /// In pixels. The spline reaches two cells each way, and a join looks one sample beyond the edge.
  int reach_for(const SurveyWindow& window) const { return ceil_int(4 / scale_for(window)); }
  Box pixels_under(const SurveyWindow& window) const;
  /// Whether all those pixels have ground, and their hash.
  std::pair<bool, Hash> hash_pixels(const Box& pixels) const;
  Patch read(const Box& pixels, OverlapTally& tally) const;
  void copy_piece(const Piece& piece, Patch& patch, OverlapTally& tally) const;
  void tally_seams(const Patch& patch, Cell across, OverlapTally& tally) const;
  /// Of a place among the anchor's pixels.
  Vec2 place_in_world(Vec2 pixel) const;
  void fill_voids(Patch& patch, double fill_pixels) const;
  GDALDatasetUniquePtr dataset_of(const HeightImage& image, Cell first) const;

  WorldFrame world_;
  MapProjection to_anchor_;
  double cell_m_;
  Box covered_;
  std::vector<Piece> pieces_;
};

/// With no ground.
SurveyLayer empty_layer(Cell size);

}  // namespace bakewell
