#include "workers/map/raster.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "core/errors.h"
#include "geometry/terrain/tiles.h"

namespace bakewell {
namespace {

// No survey has cells this small in metres, so they are degrees.
constexpr double least_cell_m = 0.05;

std::optional<double> stated_height_unit_m(GDALRasterBand& band, const OGRSpatialReference* system) {
  const std::map<std::string, double> units{{"m", 1},
                                            {"metre", 1},
                                            {"meter", 1},
                                            {"metres", 1},
                                            {"meters", 1},
                                            {"cm", 0.01},
                                            {"centimetre", 0.01},
                                            {"mm", 0.001},
                                            {"ft", foot_m},
                                            {"foot", foot_m},
                                            {"feet", foot_m},
                                            {"us survey foot", us_survey_foot_m},
                                            {"ftus", us_survey_foot_m},
                                            {"us-ft", us_survey_foot_m},
                                            {"foot_us", us_survey_foot_m}};
  const std::string word = lower_case(trimmed(band.GetUnitType()));
  if (units.contains(word)) return units.at(word);
  if (system != nullptr && system->IsCompound() != 0) return system->GetTargetLinearUnits("VERT_CS");
  if (word.empty() || word == "unknown") return std::nullopt;
  throw FormatError(fmt::format("its heights are in '{}', which is no unit of length that Bakewell knows", word));
}

/// Nothing for a raster that has no place on Earth, as one of the Moon has not.
std::optional<double> true_cell_m(const MapRaster& raster) {
  if (!raster.system || raster.system->IsProjected() == 0) return std::nullopt;
  try {
    return raster.ground_cell_m();
  } catch (const FormatError&) {
    return std::nullopt;
  }
}

std::optional<Georeference> place_of_raster(const MapRaster& raster) {
  if (!raster.transform) return std::nullopt;
  const auto& [west, east_step, row_skew, north, column_skew, north_step] = *raster.transform;
  Georeference place{.was_south_up = north_step > 0 && row_skew == 0 && column_skew == 0};
  const bool is_in_degrees = raster.system && raster.system->IsGeographic() != 0;
  const double unit_m = raster.system && !is_in_degrees ? raster.system->GetLinearUnits() : 1;
  const double cell_m = east_step * unit_m;
  const bool is_square =
      row_skew == 0 && column_skew == 0 && std::abs(east_step - std::abs(north_step)) <= east_step * 1e-6;
  if (is_in_degrees || !is_square || !(cell_m >= least_cell_m)) return place;
  // Every grid that is made for a country is true to far better than this.
  constexpr double most_stretch = 0.02;
  const double true_m = true_cell_m(raster).value_or(cell_m);
  if (std::abs(true_m / cell_m - 1) > most_stretch) {
    place.spacing_m = round_mm(true_m);
    place.stretched_by = raster.system->GetName();
    return place;
  }
  const Vec2 first = raster.place_of({0.5, place.was_south_up ? raster.size().y - 0.5 : 0.5});
  place.spacing_m = cell_m;
  place.origin = Vec2{first.x, -first.y} * unit_m;
  return place;
}

}  // namespace

MapRaster::MapRaster(GDALDatasetUniquePtr dataset) : dataset_(std::move(dataset)), band_(nullptr) {
  if (!dataset_ || dataset_->GetRasterCount() == 0)
    refuse_map("it is cut short or damaged, or is no raster that Bakewell reads");
  band_ = dataset_->GetRasterBand(1);
  if (std::array<double, 6> own{}; GDALGetGeoTransform(dataset_.get(), own.data()) == CE_None) transform = own;
  const OGRSpatialReference* own_system = dataset_->GetSpatialRef();
  if (own_system != nullptr && !own_system->IsEmpty()) system = flat_system(*own_system);
  int has_nodata = 0;
  const double value = band_->GetNoDataValue(&has_nodata);
  if (has_nodata != 0 && !std::isnan(value)) nodata = value;
  unit.stated_m = stated_height_unit_m(*band_, own_system);
  if (!unit.stated_m && system && system->IsGeographic() == 0 && system->GetLinearUnits() != 1)
    unit.of_grid_m = system->GetLinearUnits();
  const double length_m = unit.stated_m.value_or(1);
  unit_m = length_m * band_->GetScale();
  offset_m = length_m * band_->GetOffset();
  if (!(std::abs(offset_m) < 1e6 && std::abs(unit_m) < 1e6))
    throw FormatError("the scale or offset of its samples is out of range");
}

bool MapRaster::is_coloured() const {
  const int bands = dataset_->GetRasterCount();
  const bool ends_in_alpha = dataset_->GetRasterBand(bands)->GetColorInterpretation() == GCI_AlphaBand;
  return bands - int{ends_in_alpha} != 1 || band_->GetColorTable() != nullptr;
}

bool MapRaster::has_mask() const {
  const int bands = dataset_->GetRasterCount();
  return (band_->GetMaskFlags() & GMF_PER_DATASET) != 0 ||
         dataset_->GetRasterBand(bands)->GetColorInterpretation() == GCI_AlphaBand;
}

const OGRSpatialReference& MapRaster::known_system() const {
  if (system && transform) return *system;
  throw FormatError(
      transform ? "it does not say which coordinate system it is in; put its .prj beside it, or give it one "
                  "with `gdal_edit -a_srs`"
                : "it does not say where it lies; declare it as a `heightmap`, or put its world file beside it");
}

Box MapRaster::pixels_under(const MapProjection& to_raster, const Box& area) const {
  // No projection bends a line of this length by more than a few centimetres.
  constexpr double straight_m = 500;
  const auto project = [&](Vec2 place) {
    const auto own = to_raster({place.x, -place.y});
    return own ? std::optional(pixel_at(*own)) : std::nullopt;
  };
  return projected_box(area, project, ceil_int(std::clamp(distance(area.low, area.high) / straight_m, 1.0, 16.0)));
}

Vec2 MapRaster::place_of(Vec2 pixel) const {
  std::array<double, 6> own = transform.value_or(std::array<double, 6>{});
  Vec2 place;
  GDALApplyGeoTransform(own.data(), pixel.x, pixel.y, &place.x, &place.y);
  return place;
}

Vec2 MapRaster::pixel_at(Vec2 place) const {
  std::array<double, 6> own = transform.value_or(std::array<double, 6>{});
  std::array<double, 6> inverse{};
  if (GDALInvGeoTransform(own.data(), inverse.data()) == 0) throw FormatError("its cells have no size");
  Vec2 pixel;
  GDALApplyGeoTransform(inverse.data(), place.x, place.y, &pixel.x, &pixel.y);
  return pixel;
}

double MapRaster::ground_cell_m() const {
  const OGRSpatialReference own = system.value_or(OGRSpatialReference());
  const Vec2 middle{size().x / 2.0, size().y / 2.0};
  const auto degrees = MapProjection(own, degrees_system())(place_of(middle));
  if (!degrees) throw FormatError("its position lies outside its own coordinate system");
  const MapProjection to_local(own, world_system({degrees->x, degrees->y}));
  return length(to_local(place_of(middle + Vec2{1, 0})).value_or(Vec2{}) - to_local(place_of(middle)).value_or(Vec2{}));
}

std::vector<float> MapRaster::read(Cell first, Cell count) const {
  std::vector<float> values(static_cast<size_t>(count.x) * static_cast<size_t>(count.y));
  if (band_->RasterIO(GF_Read, first.x, first.y, count.x, count.y, values.data(), count.x, count.y, GDT_Float32, 0,
                      0) != CE_None)
    throw FormatError("it is cut short or damaged");
  return values;
}

void MapRaster::hide_empty_blocks(Cell first, Cell count, std::vector<uint8_t>& mask) const {
  Cell block;
  band_->GetBlockSize(&block.x, &block.y);
  for (int top = first.y / block.y * block.y; top < first.y + count.y; top += block.y) {
    for (int left = first.x / block.x * block.x; left < first.x + count.x; left += block.x) {
      if (band_->GetDataCoverageStatus(left, top, 1, 1, 0, nullptr) != GDAL_DATA_COVERAGE_STATUS_EMPTY) continue;
      for (int y = std::max(top, first.y); y < std::min(top + block.y, first.y + count.y); ++y) {
        for (int x = std::max(left, first.x); x < std::min(left + block.x, first.x + count.x); ++x)
          mask[static_cast<size_t>(y - first.y) * count.x + (x - first.x)] = 0;
      }
    }
  }
}

std::vector<uint8_t> MapRaster::read_mask(Cell first, Cell count) const {
  std::vector<uint8_t> mask(static_cast<size_t>(count.x) * static_cast<size_t>(count.y), 1);
  if (has_mask()) {
    // GDAL takes alpha for a mask only if it is of whole numbers.
    const bool is_own = (band_->GetMaskFlags() & GMF_PER_DATASET) != 0;
    GDALRasterBand* band = is_own ? band_->GetMaskBand() : dataset_->GetRasterBand(dataset_->GetRasterCount());
    if (band->RasterIO(GF_Read, first.x, first.y, count.x, count.y, mask.data(), count.x, count.y, GDT_Byte, 0, 0) !=
        CE_None)
      throw FormatError("its mask is cut short or damaged");
  }
  hide_empty_blocks(first, count, mask);
  return contains(mask, 0) ? mask : std::vector<uint8_t>{};
}

std::vector<float> MapRaster::read_metres(Cell first, Cell count) const {
  std::vector<float> values = read(first, count);
  const std::vector<uint8_t> mask = read_mask(first, count);
  for (size_t i = 0; i < values.size(); ++i) {
    const bool is_declared_void = nodata && std::abs(values[i] - *nodata) <= std::abs(*nodata) * 1e-6;
    const bool is_void = is_declared_void || is_usual_void(values[i], unit_m) || (!mask.empty() && mask[i] == 0);
    values[i] = is_void ? std::numeric_limits<float>::quiet_NaN() : static_cast<float>(values[i] * unit_m + offset_m);
  }
  return values;
}

HeightFile read_heights(const MapFile& file) {
  using Kind = HeightFile::Kind;
  GDALDatasetUniquePtr dataset = open_map(file, GDAL_OF_RASTER);
  if (!dataset && file.text.empty()) return {};
  const MapRaster raster(std::move(dataset));
  HeightFile heights{.nodata = raster.nodata,
                     .place = place_of_raster(raster),
                     .unit_m = raster.unit_m,
                     .offset_m = raster.offset_m,
                     .unit = raster.unit};
  if (raster.is_coloured() || (!heights.place && !raster.has_mask())) return heights;

  const Cell size = raster.size();
  check_image_size(size.x, size.y);
  // A file that is cut short fails here, before the memory for the whole is taken.
  raster.read({0, size.y - 1}, {size.x, 1});
  const GDALDataType type = raster.sample_type();
  heights.image = {size.x, size.y, {}, raster.read({}, size)};
  heights.mask = raster.read_mask({}, size);
  heights.bits = std::min(32, GDALGetDataTypeSizeBits(type));
  heights.kind = GDALDataTypeIsFloating(type) != 0 ? Kind::floats : Kind::signed_samples;
  if (type == GDT_Byte || type == GDT_UInt16) {
    heights.kind = Kind::unsigned_samples;
    for (const float value : std::exchange(heights.image.metres, {}))
      heights.image.samples.push_back(static_cast<uint16_t>(type == GDT_Byte ? value * 257 : value));
  }
  if (heights.place && heights.place->was_south_up) {
    flip_rows(heights.image);
    flip_rows(heights.mask, size.x);
  }
  return heights;
}

}  // namespace bakewell
