#include "workers/map/survey.h"

#include <fmt/format.h>
#include <gdal_alg.h>
#include <gdal_utils.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/errors.h"
#include "core/paths.h"
#include "workers/map/raster.h"

namespace bakewell {
namespace {

constexpr float void_m = std::numeric_limits<float>::quiet_NaN();
constexpr int64_t most_mosaic_samples = int64_t{1} << 28U;

/// Of a box's edges, as a projection bends them.
template <class Project>
Box projected_box(const Box& box, const Project& project) {
  constexpr int steps = 16;
  Box all;
  for (int step = 0; step <= steps; ++step) {
    const Vec2 along = mix(box.low, box.high, static_cast<double>(step) / steps);
    for (const Vec2 place :
         {Vec2{along.x, box.low.y}, {along.x, box.high.y}, {box.low.x, along.y}, {box.high.x, along.y}}) {
      if (const std::optional<Vec2> projected = project(place)) all.add(*projected);
    }
  }
  return all;
}

OGRSpatialReference system_of(const MapRaster& raster) {
  if (raster.system && raster.transform) return *raster.system;
  throw FormatError(
      raster.transform ? "it does not say which coordinate system it is in; put its .prj beside it, or give it one "
                         "with `gdal_edit -a_srs`"
                       : "it does not say where it lies; declare it as a `heightmap`, or put its world file beside it");
}

/// The pixels that an area of the world lies on, which may be beyond the raster.
Box pixels_under(const MapRaster& raster, const WorldFrame& world, const Box& area) {
  const MapProjection to_raster(world_system(world), system_of(raster));
  return projected_box(area, [&](Vec2 place) {
    const auto own = to_raster({place.x, -place.y});
    return own ? std::optional(raster.pixel_at(*own)) : std::nullopt;
  });
}

Box all_pixels(const MapRaster& raster) { return {{}, Vec2{1.0 * raster.size().x, 1.0 * raster.size().y}}; }

LocatedRaster locate(const MapRaster& raster, const WorldFrame& world) {
  if (raster.is_coloured()) throw FormatError("it has several bands or a palette, so it is a picture and no survey");
  const MapProjection to_degrees(system_of(raster), degrees_system());
  LocatedRaster located{.cell_m = round_mm(raster.ground_cell_m())};
  located.centre_deg = round_mm(to_degrees(raster.place_of(all_pixels(raster).centre())).value_or(Vec2{}));
  // The world's grid cannot hold what is far from it, so only the part nearby is placed.
  constexpr double nearby_m = 2000;
  const Box nearby =
      overlap_of(pixels_under(raster, world, world.bounds().grown(nearby_m + 4 * located.cell_m)), all_pixels(raster));
  if (nearby.empty()) return located;
  const MapProjection to_world(system_of(raster), world_system(world));
  const Box area = projected_box(nearby, [&](Vec2 pixel) { return to_world(raster.place_of(pixel)); });
  located.area = Box{round_mm(Vec2{area.low.x, -area.high.y}), round_mm(Vec2{area.high.x, -area.low.y})};
  return located;
}

/// Where a raster's first pixel is among another's, if they are parts of one grid.
std::optional<Cell> offset_in(const MapRaster& anchor, const MapRaster& part) {
  constexpr double slack_pixels = 0.01;
  const OGRSpatialReference system = system_of(anchor);
  const Vec2 first = anchor.pixel_at(part.place_of({}));
  const Vec2 last = anchor.pixel_at(part.place_of(all_pixels(part).high));
  const Vec2 whole{std::round(first.x), std::round(first.y)};
  const bool fits = distance(first, whole) < slack_pixels &&
                    distance(last, whole + all_pixels(part).high) < slack_pixels && length(whole) < 1e9;
  if (!fits || system_of(part).IsSame(&system) == 0) return std::nullopt;
  return Cell{static_cast<int>(whole.x), static_cast<int>(whole.y)};
}

GDALDatasetUniquePtr memory_raster(const HeightImage& image, std::array<double, 6> transform,
                                   const OGRSpatialReference& system) {
  GDALDatasetUniquePtr dataset(
      GetGDALDriverManager()->GetDriverByName("MEM")->Create("", image.width, image.height, 1, GDT_Float32, nullptr));
  if (!dataset) throw std::bad_alloc();
  GDALSetGeoTransform(dataset.get(), transform.data());
  dataset->SetSpatialRef(&system);
  dataset->GetRasterBand(1)->SetNoDataValue(void_m);
  std::vector<float> values = image.metres;
  if (dataset->GetRasterBand(1)->RasterIO(GF_Write, 0, 0, image.width, image.height, values.data(), image.width,
                                          image.height, GDT_Float32, 0, 0) != CE_None)
    throw std::bad_alloc();
  return dataset;
}

HeightImage image_in(GDALDataset& dataset) {
  HeightImage image{dataset.GetRasterXSize(), dataset.GetRasterYSize()};
  image.metres.resize(image.index(0, image.height));
  if (dataset.GetRasterBand(1)->RasterIO(GF_Read, 0, 0, image.width, image.height, image.metres.data(), image.width,
                                         image.height, GDT_Float32, 0, 0) != CE_None)
    throw std::bad_alloc();
  return image;
}

HeightImage void_image(Cell size) {
  return {size.x, size.y, {}, std::vector(static_cast<size_t>(size.x) * size.y, void_m)};
}

/// Rasters on one grid. They are joined before they are resampled, so that the ground is smooth across their borders.
class Mosaic {
 public:
  explicit Mosaic(const MapRaster& anchor) : parts_{{&anchor, {}}} {}

  bool try_to_add(const MapRaster& raster) {
    const auto offset = offset_in(anchor(), raster);
    if (offset) parts_.emplace_back(&raster, *offset);
    return offset.has_value();
  }

  void warp_into(GDALDataset& target, const WorldFrame& world, const SurveyWindow& window) const {
    const double cell_m = anchor().ground_cell_m();
    // Where it shrinks the survey, the kernel widens to match.
    const double scale = std::min(1.0, cell_m / window.spacing_m);
    const double fill_pixels = window.fill_m / cell_m;
    const Box area{window.first, window.first + Vec2{window.size.x - 1.0, window.size.y - 1.0} * window.spacing_m};
    const GDALDatasetUniquePtr source =
        read(pixels_under(anchor(), world, area).grown(4 / scale + fill_pixels), fill_pixels);
    if (!source) return;
    CPLStringList words;
    for (const std::string& word :
         split(fmt::format("-r cubicspline -et 0.00001 -wo XSCALE={0} -wo YSCALE={0}", scale), ' '))
      words.AddString(word.c_str());
    const std::unique_ptr<GDALWarpAppOptions, decltype(&GDALWarpAppOptionsFree)> options(
        GDALWarpAppOptionsNew(words.List(), nullptr), GDALWarpAppOptionsFree);
    GDALDatasetH handle = source.get();
    if (GDALWarp(nullptr, &target, 1, &handle, options.get(), nullptr) == nullptr) refuse_map("it cannot be resampled");
  }

 private:
  const MapRaster& anchor() const { return *parts_.front().first; }

  /// Null if it has none of those pixels.
  GDALDatasetUniquePtr read(Box pixels, double fill_pixels) const {
    Box covered;
    for (const auto& [raster, offset] : parts_) {
      const Vec2 corner{1.0 * offset.x, 1.0 * offset.y};
      covered.add(Box{corner, corner + all_pixels(*raster).high});
    }
    pixels = overlap_of(pixels, covered);
    if (pixels.empty()) return nullptr;
    const Cell first{floor_int(pixels.low.x), floor_int(pixels.low.y)};
    const Cell size{ceil_int(pixels.high.x) - first.x, ceil_int(pixels.high.y) - first.y};
    if (size.x < 1 || size.y < 1) return nullptr;
    if (int64_t{size.x} * size.y > most_mosaic_samples)
      throw FormatError("one tile takes in over 268 million of its samples; give the landscape a smaller `tile_size`");
    HeightImage image = void_image(size);
    for (const auto& [raster, offset] : parts_) copy_part(*raster, {offset.x - first.x, offset.y - first.y}, image);

    std::array<double, 6> transform = anchor().transform.value_or(std::array<double, 6>{});
    const Vec2 corner = anchor().place_of({1.0 * first.x, 1.0 * first.y});
    transform[0] = corner.x;
    transform[3] = corner.y;
    GDALDatasetUniquePtr dataset = memory_raster(image, transform, system_of(anchor()));
    const auto is_void = [](float height_m) { return std::isnan(height_m); };
    if (fill_pixels > 0 && std::any_of(image.metres.begin(), image.metres.end(), is_void)) {
      CPLStringList options;
      options.AddString("TEMP_FILE_DRIVER=MEM");
      if (GDALFillNodata(dataset->GetRasterBand(1), nullptr, std::max(1.0, fill_pixels), 0, 0, options.List(), nullptr,
                         nullptr) != CE_None)
        refuse_map("its voids cannot be filled");
    }
    return dataset;
  }

  /// `at` is where the raster's first pixel lies in the image.
  static void copy_part(const MapRaster& raster, Cell at, HeightImage& image) {
    const Cell first{std::max(0, -at.x), std::max(0, -at.y)};
    const Cell count{std::min(raster.size().x, image.width - at.x) - first.x,
                     std::min(raster.size().y, image.height - at.y) - first.y};
    if (count.x <= 0 || count.y <= 0) return;
    const std::vector<float> metres = raster.read_metres(first, count);
    for (int y = 0; y < count.y; ++y) {
      for (int x = 0; x < count.x; ++x) {
        const float height_m = metres[static_cast<size_t>(y) * count.x + x];
        if (!std::isnan(height_m)) image.metres[image.index(at.x + first.x + x, at.y + first.y + y)] = height_m;
      }
    }
  }

  std::vector<std::pair<const MapRaster*, Cell>> parts_;
};

}  // namespace

std::vector<LocatedRaster> locate_rasters(const MapFile& file, const WorldFrame& world) {
  const Names raster_extensions{".tif", ".tiff", ".hgt", ".asc", ".img", ".dem",
                                ".bil", ".flt",  ".dt0", ".dt1", ".dt2"};
  std::vector<LocatedRaster> rasters;
  for (const std::string& member : members_of(file)) {
    if (!member.empty() && !contains(raster_extensions, extension_of(member))) continue;
    MapFile own = file;
    own.member = member;
    rasters.push_back(locate(MapRaster(open_map(own, GDAL_OF_RASTER)), world));
    rasters.back().member = member;
  }
  if (rasters.empty()) throw FormatError("it holds no raster");
  return rasters;
}

HeightImage resample(const std::vector<MapFile>& files, const WorldFrame& world, const SurveyWindow& window) {
  std::vector<MapRaster> rasters;
  rasters.reserve(files.size());
  std::vector<Mosaic> mosaics;
  for (const MapFile& file : files) {
    const MapRaster& raster = rasters.emplace_back(open_map(file, GDAL_OF_RASTER));
    if (std::none_of(mosaics.begin(), mosaics.end(), [&](Mosaic& mosaic) { return mosaic.try_to_add(raster); }))
      mosaics.emplace_back(raster);
  }
  const double cell_m = window.spacing_m;
  const auto target = memory_raster(void_image(window.size),
                                    {window.first.x - cell_m / 2, cell_m, 0, cell_m / 2 - window.first.y, 0, -cell_m},
                                    world_system(world));
  for (const Mosaic& mosaic : mosaics) mosaic.warp_into(*target, world, window);
  return image_in(*target);
}

}  // namespace bakewell
