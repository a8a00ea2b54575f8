#include "geometry/lods/features.h"

#include <algorithm>
#include "core/groups.h"

namespace bakewell {
namespace {

constexpr size_t fewest_pixels_of_a_detail = 8;
// The loss of a larger one breaks the limit on paint.
constexpr double largest_share_of_a_detail = 0.1;
// Out of 255, and for this share of its rim, less what lies on the outline.
constexpr int contrast_of_a_detail = 70;
constexpr float least_contrasting_rim = 0.75F;

// Among more than these, such as the sills of a house, the smaller ones are a pattern.
constexpr size_t most_details = 12;
// A line has a long rim for its area, and is left to the measure of paint.
constexpr float most_squared_rim_an_area = 36;
constexpr double least_share_of_a_detail_kept = 1.0 / 3;
// What is cut off must be at least this share of the outline, and this many pixels.
constexpr double least_share_cut_off = 0.002;
constexpr size_t fewest_pixels_cut_off = 8;

/// Flood fill. Gives each pixel of `seeds` the number of its region in `labels`, from 1. A region takes in the
/// neighbours for which `belongs(seed, pixel)`.
template <class Belongs>
std::vector<Region> regions_of(const Snapshot& picture, const std::vector<int>& seeds, std::vector<size_t>& labels,
                               const Belongs& belongs) {
  labels.assign(picture.pixels.size(), 0);
  std::vector<Region> regions;
  for (const int seed : seeds) {
    if (labels[seed] != 0) continue;
    Region& region = regions.emplace_back(1, seed);
    labels[seed] = regions.size();
    for (size_t next = 0; next < region.size(); ++next) {
      for (const int step : picture.neighbours()) {
        const int pixel = region[next] + step;
        if (labels[pixel] != 0 || !belongs(seed, pixel)) continue;
        labels[pixel] = regions.size();
        region.push_back(pixel);
      }
    }
  }
  return regions;
}

bool stands_out(const Snapshot& picture, const Region& region, const std::vector<size_t>& labels) {
  float rim = 0;
  float outline = 0;
  float contrasting_rim = 0;
  for (const int pixel : region) {
    for (const int step : {-picture.row_length, -1, 1, picture.row_length}) {
      if (labels[pixel + step] == labels[pixel]) continue;
      const Sighting& beside = picture.pixels[pixel + step];
      ++rim;
      if (beside.is_empty()) ++outline;
      if (beside.cover == Sighting::Cover::solid && beside.colour_gap(picture.pixels[pixel]) >= contrast_of_a_detail)
        ++contrasting_rim;
    }
  }
  return contrasting_rim >= least_contrasting_rim * (rim - outline) &&
         rim * rim <= most_squared_rim_an_area * static_cast<float>(region.size());
}

}  // namespace

std::vector<Region> find_details(const Snapshot& finest) {
  const auto is_alike = [&](int seed, int pixel) {
    return finest.pixels[pixel].cover == finest.pixels[seed].cover &&
           finest.pixels[pixel].has_paint_of(finest.pixels[seed]);
  };
  std::vector<size_t> labels;
  std::vector<Region> regions = regions_of(finest, finest.covered, labels, is_alike);
  std::erase_if(regions, [&](const Region& region) {
    const bool is_small =
        static_cast<double>(region.size()) <= largest_share_of_a_detail * static_cast<double>(finest.covered.size());
    return region.size() < fewest_pixels_of_a_detail || !is_small ||
           finest.pixels[region.front()].cover != Sighting::Cover::solid || !stands_out(finest, region, labels);
  });
  std::stable_sort(regions.begin(), regions.end(),
                   [](const Region& a, const Region& b) { return a.size() > b.size(); });
  regions.resize(std::min(regions.size(), most_details));
  return regions;
}

bool shows_detail(const Snapshot& finest, const Region& detail, const Snapshot& lod) {
  // It may have shifted by a pixel.
  Region found;
  for (const int pixel : detail) {
    if (lod.pixels[pixel].has_paint_of(finest.pixels[pixel])) found.push_back(pixel);
    for (const int step : finest.neighbours()) {
      const bool is_new = !finest.pixels[pixel + step].has_paint_of(finest.pixels[pixel]);
      if (is_new && lod.pixels[pixel + step].has_paint_of(finest.pixels[pixel])) found.push_back(pixel + step);
    }
  }
  sort_unique(found);
  return static_cast<double>(found.size()) >= least_share_of_a_detail_kept * static_cast<double>(detail.size());
}

std::vector<Region> find_cuts(const Snapshot& finest, const Snapshot& lod) {
  const auto is_lost = [&](int pixel) {
    return finest.pixels[pixel].cover == Sighting::Cover::solid &&
           !lod.any_near(pixel, [](const Sighting& seen) { return !seen.is_empty(); });
  };
  if (std::none_of(finest.covered.begin(), finest.covered.end(), is_lost)) return {};
  std::vector<uint8_t> losses(finest.pixels.size());
  for (const int pixel : finest.covered) losses[pixel] = uint8_t{is_lost(pixel)};
  std::vector<size_t> labels;
  const std::vector<Region> regions = regions_of(finest, finest.covered, labels, [&](int seed, int pixel) {
    return !finest.pixels[pixel].is_empty() && losses[pixel] == losses[seed];
  });
  const size_t least_size = std::max(
      fewest_pixels_cut_off, static_cast<size_t>(least_share_cut_off * static_cast<double>(finest.covered.size())));
  std::vector<Region> cuts;
  for (const Region& region : regions) {
    if (losses[region.front()] == 0) continue;
    std::vector<size_t> sides;
    for (const int pixel : region) {
      for (const int step : finest.neighbours()) {
        const size_t label = labels[pixel + step];
        if (label != 0 && label != labels[pixel] && regions[label - 1].size() >= least_size) sides.push_back(label);
      }
    }
    sort_unique(sides);
    if (sides.size() > 1) cuts.push_back(region);
  }
  return cuts;
}

}  // namespace bakewell
