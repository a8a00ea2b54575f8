#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "workers/map/gdal.h"

namespace bakewell {

/// The first band of a raster, with all that says what its samples mean. Throws FormatError.
class MapRaster {
 public:
  explicit MapRaster(GDALDatasetUniquePtr dataset);

  Cell size() const { return {dataset_->GetRasterXSize(), dataset_->GetRasterYSize()}; }
  GDALDataType sample_type() const { return band_->GetRasterDataType(); }
  bool is_coloured() const;
  bool has_mask() const;

  /// Throws FormatError if it does not say where on Earth it lies.
  const OGRSpatialReference& known_system() const;
  Box all_pixels() const { return {{}, Vec2{1.0 * size().x, 1.0 * size().y}}; }
  /// The pixels that an area of the world lies on, which may be beyond the raster.
  Box pixels_under(const MapProjection& to_raster, const Box& area) const;

  /// Of a place in pixels, in its own system.
  Vec2 place_of(Vec2 pixel) const;
  Vec2 pixel_at(Vec2 place) const;
  /// The true length of a step along its middle row. It must have a system.
  double ground_cell_m() const;

  /// As they are saved.
  std::vector<float> read(Cell first, Cell count) const;
  /// 0 where a mask or an empty block hides a sample. Empty if none does.
  std::vector<uint8_t> read_mask(Cell first, Cell count) const;
  /// With voids as NaN.
  std::vector<float> read_metres(Cell first, Cell count) const;

  std::optional<std::array<double, 6>> transform;
  std::optional<OGRSpatialReference> system;
  std::optional<double> nodata;
  HeightUnit unit;
  double unit_m = 1;
  double offset_m = 0;

 private:
  void hide_empty_blocks(Cell first, Cell count, std::vector<uint8_t>& mask) const;

  GDALDatasetUniquePtr dataset_;
  GDALRasterBand* band_;
};

HeightFile read_heights(const MapFile& file);

}  // namespace bakewell
