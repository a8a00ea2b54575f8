#include "workers/map/survey.h"

#include <algorithm>
#include <limits>

#include "geometry/terrain/tiles.h"
#include "workers/map/mosaic.h"

namespace bakewell {
namespace {

SurveyWindow with_margin(SurveyWindow window, int margin) {
  window.first = window.first - Vec2{1, 1} * (margin * window.spacing_m);
  window.size = {window.size.x + 2 * margin, window.size.y + 2 * margin};
  return window;
}

/// The raster of a sample, or else of one beside it. Negative if there is none. It must not lie on the edge.
int source_at_or_beside(const SurveyLayer& layer, size_t sample) {
  const size_t row = layer.heights.width;
  for (const size_t near : {sample, sample - 1, sample + 1, sample - row, sample + row}) {
    if (layer.source[near] >= 0) return layer.source[near];
  }
  return SurveyLayer::no_ground;
}

/// `cells_m` has the cell of each raster.
void tally_overlaps(const SurveyLayer& under, const SurveyLayer& over, const std::vector<double>& cells_m,
                    const SurveyWindow& window, int margin, OverlapTally& tally) {
  for (int y = 0; y < window.size.y; ++y) {
    for (int x = 0; x < window.size.x; ++x) {
      const size_t sample = over.heights.index(x + margin, y + margin);
      const int upper = over.source[sample];
      const int lower = upper < 0 ? SurveyLayer::no_ground : source_at_or_beside(under, sample);
      // A layer's heights go on a little beyond its ground.
      const double difference_m = over.heights.metres[sample] - under.heights.metres[sample];
      if (lower < 0 || std::isnan(difference_m)) continue;
      const double cell_m = std::max(cells_m[lower], cells_m[upper]);
      const auto locate = [&] { return window.first + Vec2{1.0 * x, 1.0 * y} * window.spacing_m; };
      if (under.source[sample] == lower) {
        tally.add(lower, upper, difference_m, cell_m, locate);
      } else {
        tally.add_seam(lower, upper, difference_m, cell_m, locate);
      }
    }
  }
}

}  // namespace

std::vector<WindowDigest> digest_windows(const MapFile& file, const WorldFrame& world,
                                         const std::vector<SurveyWindow>& windows) {
  const MapRaster raster(open_map(file, GDAL_OF_RASTER));
  const Mosaic mosaic(raster, 0, world);
  std::vector<WindowDigest> digests;
  digests.reserve(windows.size());
  for (const SurveyWindow& window : windows)
    digests.push_back(mosaic.digest(with_margin(window, 2 * window.join_samples)));
  return digests;
}

MapReply resample(const std::vector<MapFile>& files, const WorldFrame& world, const SurveyWindow& window) {
  std::vector<MapRaster> rasters;
  rasters.reserve(files.size());
  std::vector<Mosaic> mosaics;
  std::vector<double> cells_m;
  for (const MapFile& file : files) {
    const int number = count_of(rasters);
    MapRaster& raster = rasters.emplace_back(open_map(file, GDAL_OF_RASTER));
    raster.unit_m *= file.height_factor;
    raster.offset_m *= file.height_factor;
    const auto home =
        std::find_if(mosaics.begin(), mosaics.end(), [&](Mosaic& mosaic) { return mosaic.try_to_add(raster, number); });
    cells_m.push_back((home != mosaics.end() ? *home : mosaics.emplace_back(raster, number, world)).cell_m());
  }
  // So that a join, and one that rests on another, comes out the same in each tile that it touches.
  const int margin = mosaics.size() > 1 ? 2 * window.join_samples : 0;
  const SurveyWindow wide = with_margin(window, margin);
  OverlapTally tally;
  SurveyLayer ground = empty_layer(wide.size);
  for (const Mosaic& mosaic : mosaics) {
    SurveyLayer layer = mosaic.resample(wide, tally);
    if (&mosaic == &mosaics.front()) {
      ground = std::move(layer);
      continue;
    }
    tally_overlaps(ground, layer, cells_m, window, margin, tally);
    lay_over(ground, std::move(layer), window.join_samples);
  }
  for (size_t i = 0; i < ground.source.size(); ++i) {
    if (!ground.covers(i)) ground.heights.metres[i] = std::numeric_limits<float>::quiet_NaN();
  }
  return {.heights = {.image = crop(ground.heights, {margin, margin}, window.size)}, .overlaps = tally.overlaps()};
}

}  // namespace bakewell
