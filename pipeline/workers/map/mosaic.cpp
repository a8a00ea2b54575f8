#include "workers/map/mosaic.h"

#include <fmt/format.h>
#include <gdal_alg.h>
#include <gdal_utils.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

#include "core/errors.h"
#include "core/hash.h"
#include "core/serial.h"

namespace bakewell {
namespace {

constexpr float void_m = std::numeric_limits<float>::quiet_NaN();
constexpr int64_t most_mosaic_samples = int64_t{1} << 28U;

/// Where a raster's first pixel is among another's, if they are parts of one grid.
std::optional<Cell> offset_in(const MapRaster& anchor, const MapRaster& part) {
  constexpr double slack_pixels = 0.01;
  const Vec2 first = anchor.pixel_at(part.place_of({}));
  const Vec2 last = anchor.pixel_at(part.place_of(part.all_pixels().high));
  const Vec2 whole{std::round(first.x), std::round(first.y)};
  const bool fits = distance(first, whole) < slack_pixels &&
                    distance(last, whole + part.all_pixels().high) < slack_pixels && length(whole) < 1e9;
  if (!fits || part.known_system().IsSame(&anchor.known_system()) == 0) return std::nullopt;
  return Cell{static_cast<int>(whole.x), static_cast<int>(whole.y)};
}

Vec2 corner_of(Cell pixel) { return {1.0 * pixel.x, 1.0 * pixel.y}; }

GDALDatasetUniquePtr memory_raster(const HeightImage& image, std::array<double, 6> transform,
                                   const OGRSpatialReference& system) {
  GDALDatasetUniquePtr dataset(
      GetGDALDriverManager()->GetDriverByName("MEM")->Create("", image.width, image.height, 1, GDT_Float32, nullptr));
  if (!dataset) throw std::bad_alloc();
  GDALSetGeoTransform(dataset.get(), transform.data());
  dataset->SetSpatialRef(&system);
  dataset->GetRasterBand(1)->SetNoDataValue(void_m);
  // GDAL has one call for reading and writing.
  auto* values = const_cast<float*>(image.metres.data());
  if (dataset->GetRasterBand(1)->RasterIO(GF_Write, 0, 0, image.width, image.height, values, image.width, image.height,
                                          GDT_Float32, 0, 0) != CE_None)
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

/// `method` is gdalwarp's options.
HeightImage warped(const GDALDatasetUniquePtr& source, const WorldFrame& world, const SurveyWindow& window,
                   const std::string& method) {
  const double cell_m = window.spacing_m;
  const auto target = memory_raster(void_image(window.size),
                                    {window.first.x - cell_m / 2, cell_m, 0, cell_m / 2 - window.first.y, 0, -cell_m},
                                    world_system(world));
  CPLStringList words;
  for (const std::string& word : split("-et 0.00001 " + method, ' ')) words.AddString(word.c_str());
  const std::unique_ptr<GDALWarpAppOptions, decltype(&GDALWarpAppOptionsFree)> options(
      GDALWarpAppOptionsNew(words.List(), nullptr), GDALWarpAppOptionsFree);
  GDALDatasetH handle = source.get();
  if (GDALWarp(nullptr, target.get(), 1, &handle, options.get(), nullptr) == nullptr)
    refuse_map("it cannot be resampled");
  return image_in(*target);
}

}  // namespace

SurveyLayer empty_layer(Cell size) {
  return {void_image(size), std::vector(static_cast<size_t>(size.x) * size.y, SurveyLayer::no_ground)};
}

Mosaic::Mosaic(const MapRaster& anchor, int number, const WorldFrame& world)
    : world_(world),
      to_anchor_(world_system(world), anchor.known_system()),
      cell_m_(anchor.ground_cell_m()),
      covered_(anchor.all_pixels()),
      pieces_{{&anchor, number, {}}} {}

bool Mosaic::try_to_add(const MapRaster& raster, int number) {
  const auto offset = offset_in(anchor(), raster);
  if (!offset) return false;
  pieces_.push_back({&raster, number, *offset});
  covered_.add(Box{corner_of(*offset), corner_of(*offset) + raster.all_pixels().high});
  return true;
}

Box Mosaic::pixels_under(const SurveyWindow& window) const {
  const Box area{window.first, window.first + Vec2{window.size.x - 1.0, window.size.y - 1.0} * window.spacing_m};
  return anchor().pixels_under(to_anchor_, area);
}

std::pair<bool, Hash> Mosaic::hash_pixels(const Box& pixels) const {
  const Box own = overlap_of(pixels, anchor().all_pixels());
  if (own.empty()) return {false, {}};
  OverlapTally unused;
  const Patch patch = read(own, unused);
  const bool is_inside = anchor().all_pixels().contains(pixels.low) && anchor().all_pixels().contains(pixels.high);
  return {is_inside && all_finite(patch.heights.metres), hash_values(patch.first, patch.heights)};
}

WindowDigest Mosaic::digest(const SurveyWindow& window) const {
  // In a mosaic whose anchor is another raster, the same pixels may round the other way.
  constexpr double slack_pixels = 1;
  char* text = nullptr;
  anchor().known_system().exportToWkt(&text, std::array<const char*, 2>{"FORMAT=WKT2", nullptr}.data());
  const std::unique_ptr<char, decltype(&VSIFree)> system(text, VSIFree);
  const Hash grid = hash_values(std::string(system ? system.get() : ""), anchor().transform, anchor().size());
  const Box under = pixels_under(window);
  const Hash wide = hash_pixels(under.grown(2 * reach_for(window) + window.fill_m / cell_m_ + slack_pixels)).second;
  // Pixels beyond the spline's two count only in filling a void, or where rasters overlap.
  const auto [is_whole, near] = hash_pixels(under.grown(2 / scale_for(window) + 0.5));
  return {hash_values(grid, is_whole ? near : wide), hash_values(grid, wide)};
}

SurveyLayer Mosaic::resample(const SurveyWindow& window, OverlapTally& tally) const {
  const double scale = scale_for(window);
  const int reach = reach_for(window);
  const double fill_pixels = window.fill_m / cell_m_;
  const Box pixels = overlap_of(pixels_under(window).grown(2 * reach + fill_pixels), covered_.grown(reach));
  SurveyLayer layer = empty_layer(window.size);
  if (pixels.empty()) return layer;

  Patch patch = read(pixels, tally);
  const std::vector<float>& sources = patch.sources.metres;
  const bool has_voids = !all_finite(sources);
  if (has_voids && fill_pixels > 0) fill_voids(patch, fill_pixels);
  if (has_voids) extend_into_voids(patch.heights, reach);
  layer.heights = warped(dataset_of(patch.heights, patch.first), world_, window,
                         fmt::format("-r cubicspline -wo XSCALE={0} -wo YSCALE={0}", scale));

  const bool is_one_raster = std::all_of(sources.begin(), sources.end(), [&](float own) { return own == sources[0]; });
  const std::vector<float> nearest =
      is_one_raster ? std::vector(layer.source.size(), sources[0])
                    : warped(dataset_of(patch.sources, patch.first), world_, window, "-r near").metres;
  for (size_t i = 0; i < nearest.size(); ++i) {
    if (!std::isnan(nearest[i]) && !std::isnan(layer.heights.metres[i])) layer.source[i] = static_cast<int>(nearest[i]);
  }
  return layer;
}

Mosaic::Patch Mosaic::read(const Box& pixels, OverlapTally& tally) const {
  const Cell first{floor_int(pixels.low.x), floor_int(pixels.low.y)};
  const Cell size{std::max(1, ceil_int(pixels.high.x) - first.x), std::max(1, ceil_int(pixels.high.y) - first.y)};
  if (int64_t{size.x} * size.y > most_mosaic_samples)
    throw FormatError("one tile takes in over 268 million of its samples; give the landscape a smaller `tile_size`");
  Patch patch{first, void_image(size), void_image(size)};
  for (const Piece& piece : pieces_) copy_piece(piece, patch, tally);
  if (pieces_.size() == 1) return patch;
  for (const Cell across : {Cell{1, 0}, Cell{0, 1}}) tally_seams(patch, across, tally);
  return patch;
}

void Mosaic::copy_piece(const Piece& piece, Patch& patch, OverlapTally& tally) const {
  const MapRaster& raster = *piece.raster;
  const Cell at{piece.offset.x - patch.first.x, piece.offset.y - patch.first.y};
  const Cell first{std::max(0, -at.x), std::max(0, -at.y)};
  const Cell count{std::min(raster.size().x, patch.heights.width - at.x) - first.x,
                   std::min(raster.size().y, patch.heights.height - at.y) - first.y};
  if (count.x <= 0 || count.y <= 0) return;
  const std::vector<float> metres = raster.read_metres(first, count);
  const float* next = metres.data();
  for (int y = first.y; y < first.y + count.y; ++y) {
    for (int x = first.x; x < first.x + count.x; ++x) {
      const float height_m = *next++;
      if (std::isnan(height_m)) continue;
      const size_t sample = patch.heights.index(at.x + x, at.y + y);
      const auto locate = [&] { return place_in_world(corner_of(piece.offset) + Vec2{x + 0.5, y + 0.5}); };
      if (const float under = patch.sources.metres[sample]; !std::isnan(under))
        tally.add(static_cast<int>(under), piece.number, height_m - patch.heights.metres[sample], 0, locate);
      patch.heights.metres[sample] = height_m;
      patch.sources.metres[sample] = static_cast<float>(piece.number);
    }
  }
}

/// Looks at each four pixels in a line, of which two are of one raster and two of another.
void Mosaic::tally_seams(const Patch& patch, Cell across, OverlapTally& tally) const {
  const std::vector<float>& heights = patch.heights.metres;
  const std::vector<float>& sources = patch.sources.metres;
  const size_t stride = patch.heights.index(across.x, across.y);
  for (int y = 0; y + 3 * across.y < patch.heights.height; ++y) {
    for (int x = 0; x + 3 * across.x < patch.heights.width; ++x) {
      const size_t a = patch.heights.index(x, y);
      const size_t b = a + stride;
      const size_t c = b + stride;
      const size_t d = c + stride;
      // A void is NaN, which is equal to nothing.
      if (sources[b] == sources[c] || sources[a] != sources[b] || sources[c] != sources[d]) continue;
      const double usual_rise_m = (heights[b] - heights[a] + heights[d] - heights[c]) / 2;
      const Vec2 pixel = corner_of(patch.first) + Vec2{x + 0.5, y + 0.5} + corner_of(across) * 1.5;
      tally.add_seam(static_cast<int>(sources[b]), static_cast<int>(sources[c]), heights[c] - heights[b] - usual_rise_m,
                     cell_m_, [&] { return place_in_world(pixel); });
    }
  }
}

Vec2 Mosaic::place_in_world(Vec2 pixel) const {
  const MapProjection to_world(anchor().known_system(), world_system(world_));
  const Vec2 place = to_world(anchor().place_of(pixel)).value_or(Vec2{});
  return round_mm(Vec2{place.x, -place.y});
}

void Mosaic::fill_voids(Patch& patch, double fill_pixels) const {
  const GDALDatasetUniquePtr dataset = dataset_of(patch.heights, patch.first);
  CPLStringList options;
  options.AddString("TEMP_FILE_DRIVER=MEM");
  if (GDALFillNodata(dataset->GetRasterBand(1), nullptr, std::max(1.0, fill_pixels), 0, 0, options.List(), nullptr,
                     nullptr) != CE_None)
    refuse_map("its voids cannot be filled");
  const HeightImage filled = image_in(*dataset);
  for (int y = 0; y < filled.height; ++y) {
    for (int x = 0; x < filled.width; ++x) {
      const size_t sample = filled.index(x, y);
      // What lies beyond the survey's outer edge is no void.
      const bool is_inside = covered_.contains(corner_of(patch.first) + Vec2{x + 0.5, y + 0.5});
      if (!is_inside || !std::isnan(patch.heights.metres[sample]) || std::isnan(filled.metres[sample])) continue;
      patch.heights.metres[sample] = filled.metres[sample];
      patch.sources.metres[sample] = SurveyLayer::filled_void;
    }
  }
}

GDALDatasetUniquePtr Mosaic::dataset_of(const HeightImage& image, Cell first) const {
  std::array<double, 6> transform = anchor().transform.value_or(std::array<double, 6>{});
  const Vec2 corner = anchor().place_of(corner_of(first));
  transform[0] = corner.x;
  transform[3] = corner.y;
  return memory_raster(image, transform, anchor().known_system());
}

}  // namespace bakewell
