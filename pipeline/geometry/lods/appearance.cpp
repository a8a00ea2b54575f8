#include "geometry/lods/appearance.h"

#include <algorithm>
#include <cmath>
#include "core/geometry.h"

namespace bakewell {
namespace {

// A little off the axes, so that no flat thing is seen only edge on.
constexpr std::array<std::array<double, 3>, 7> eyes{
    {{0, 0.1, 1}, {1, 0.1, 0}, {0.1, 1, 0}, {1, 1, 1}, {-1, 1, 1}, {1, 1, -1}, {-1, -0.5, -1}}};
// A shape of one colour has only its outline and its normals to show, and is drawn small if it is simple.

constexpr double sightings_a_triangle = 6;
constexpr double fewest_sightings = 1500;
constexpr double most_share_covered = 0.3;
// Wrong patches may be wider than `patch_m` over this share of what is seen.
constexpr double share_in_wider_patches = 0.001;

/// Counts of pixels.
struct Tally {
  double own = 0;
  double kept = 0;
  double spilt = 0;
  double compared = 0;  ///< Those that are kept, less glass.
  // Against the same pixel, and against the nine round it.
  double unlike_paint = 0;
  double unlike_shading = 0;
  double wrong_paint = 0;
  double wrong_shading = 0;
  std::vector<double> at_depth;  ///< Of those that are unlike, by their depth in a patch: 1 at its edge, 0 for a speck.

  void add(const Tally& other) {
    for (double Tally::*count : {&Tally::own, &Tally::kept, &Tally::spilt, &Tally::compared, &Tally::unlike_paint,
                                 &Tally::unlike_shading, &Tally::wrong_paint, &Tally::wrong_shading})
      this->*count += other.*count;
    at_depth.resize(std::max(at_depth.size(), other.at_depth.size()));
    for (size_t depth = 0; depth < other.at_depth.size(); ++depth) at_depth[depth] += other.at_depth[depth];
  }
};

/// Rosenfeld and Pfaltz's distance transform, in two sweeps. `patches` are in order.
std::vector<double> count_by_depth(const Snapshot& picture, const std::vector<int>& patches) {
  if (patches.empty()) return {};
  const auto steps = picture.neighbours();
  std::vector<uint8_t> depths(picture.pixels.size());
  const auto depth_from = [&](int pixel, size_t first_step) {
    int least = Appearance::full_side_pixels / 2;
    for (size_t k = first_step; k < first_step + 4; ++k) least = std::min<int>(least, depths[pixel + steps[k]]);
    return static_cast<uint8_t>(least + 1);
  };
  for (const int pixel : patches) depths[pixel] = depth_from(pixel, 0);
  std::vector<double> counts;
  for (auto pixel = patches.rbegin(); pixel != patches.rend(); ++pixel) {
    const uint8_t depth = depths[*pixel] = std::min(depths[*pixel], depth_from(*pixel, 4));
    const bool is_speck =
        std::count_if(steps.begin(), steps.end(), [&](int step) { return depths[*pixel + step] > 0; }) < 2;
    counts.resize(std::max<size_t>(counts.size(), depth + 1));
    ++counts[is_speck ? 0 : depth];
  }
  return counts;
}

Tally compare(const Snapshot& finest, const Snapshot& lod) {
  Tally tally{.own = static_cast<double>(finest.covered.size())};
  std::vector<int> patches;
  for (const int pixel : lod.covered) {
    const Sighting& seen = lod.pixels[pixel];
    const Sighting& wanted = finest.pixels[pixel];
    if (wanted.is_empty()) {
      ++tally.spilt;
      continue;
    }
    ++tally.kept;
    if (wanted.cover == Sighting::Cover::glass || seen.cover == Sighting::Cover::glass) continue;
    ++tally.compared;
    const bool has_paint = wanted.has_paint_of(seen);
    const bool has_shading = wanted.has_shading_of(seen);
    if (has_paint && has_shading) continue;
    patches.push_back(pixel);
    if (!has_paint) ++tally.unlike_paint;
    if (!has_shading) ++tally.unlike_shading;
    if (!finest.any_near(pixel, [&](const Sighting& near) { return near.has_paint_of(seen); })) ++tally.wrong_paint;
    if (!finest.any_near(pixel, [&](const Sighting& near) { return near.has_shading_of(seen); })) ++tally.wrong_shading;
  }

  tally.at_depth = count_by_depth(lod, patches);
  return tally;
}

/// Specks are what is seen of a sliver that falls between most pixels.
double patch_width_at(size_t depth) { return depth == 0 ? 0.25 : 2 * static_cast<double>(depth) - 1; }

double patch_pixels(const Tally& tally) {
  const double allowed = share_in_wider_patches * tally.compared;
  double deeper = 0;
  for (size_t depth = tally.at_depth.size(); depth-- > 0; deeper += tally.at_depth[depth]) {
    if (deeper + tally.at_depth[depth] > allowed)
      return std::lerp(patch_width_at(depth), patch_width_at(depth + 1), deeper / allowed);
  }
  return deeper > 0 ? patch_width_at(0) * deeper / allowed : 0;
}

/// Things that only overlap in one picture are not joined, so a cut counts if it is seen from another side too.
std::vector<Sphere> confirmed_cuts(const std::vector<std::vector<Sphere>>& by_side) {
  std::vector<Sphere> confirmed;
  for (size_t side = 0; side < by_side.size(); ++side) {
    for (const Sphere& cut : by_side[side]) {
      const auto meets = [&](const Sphere& other) {
        return glm::distance(cut.centre, other.centre) <= cut.radius_m + other.radius_m;
      };
      const auto sees_it = [&](const std::vector<Sphere>& cuts) {
        return std::any_of(cuts.begin(), cuts.end(), meets);
      };
      if (std::count_if(by_side.begin(), by_side.end(), sees_it) > 1) confirmed.push_back(cut);
    }
  }
  return confirmed;
}

bool is_of_one_colour(const Shape& shape, const Materials& materials) {
  return std::all_of(shape.begin(), shape.end(), [&](const PlacedPart& placed) {
    const Part& part = *placed.part;
    return materials.has_one_colour(part) &&
           materials.surface_of(part).colour == materials.surface_of(*shape.front().part).colour;
  });
}

}  // namespace

Appearance::Appearance(const Shape& shape, const Materials& materials, const Options& options, ForEach for_each)
    : materials_(materials), options_(options), for_each_(std::move(for_each)), sides_(eyes.size()) {
  if (!is_of_one_colour(shape, materials)) {
    take_snapshots(shape, options.most_side_pixels, options.seeks_features);
    return;
  }
  double triangles = 0;
  double area_m2 = 0;
  for (const Triangle& triangle : triangles_of(shape)) {
    ++triangles;
    area_m2 += glm::length(normal_of(triangle)) / 2;
  }
  const double wanted = std::max(fewest_sightings, sightings_a_triangle * triangles);
  // By Cauchy's formula, a convex shape covers a quarter of its area. Any other covers less.
  const double share_covered = std::min(area_m2 / 4 / square(bounds_of(shape).diagonal()), most_share_covered);
  double side_pixels = std::ceil(std::sqrt(wanted / (share_covered * eyes.size())));
  for (; side_pixels < options.most_side_pixels; side_pixels *= 2) {
    take_snapshots(shape, static_cast<int>(side_pixels), false);
    size_t sightings = 0;
    for (const Side& side : sides_) sightings += side.snapshot.value().covered.size();
    if (static_cast<double>(sightings) >= wanted / 2) return;
  }
  take_snapshots(shape, options.most_side_pixels, false);
}

void Appearance::take_snapshots(const Shape& shape, int side_pixels, bool seeks_details) {
  const Bounds bounds = bounds_of(shape);
  for_each_(eyes.size(), [&](size_t number) {
    const auto [x, y, z] = eyes[number];
    const View view = View::around(bounds.centre(), {x, y, z}, {0, 1, 0.01}, bounds.diagonal(), side_pixels);
    const Snapshot& snapshot = sides_[number].snapshot.emplace(shape, view, materials_, options_.has_cards);
    if (seeks_details) sides_[number].details = find_details(snapshot);
  });
}

Likeness Appearance::likeness_of(const Shape& lod) const {
  std::vector<Tally> tallies(eyes.size());
  std::vector<std::vector<Sphere>> lost_details(eyes.size());
  std::vector<std::vector<Sphere>> cuts(eyes.size());
  for_each_(eyes.size(), [&](size_t number) {
    const Snapshot& finest = sides_[number].snapshot.value();
    const Snapshot snapshot(lod, finest.view, materials_, options_.has_cards);
    tallies[number] = compare(finest, snapshot);
    for (const Region& detail : sides_[number].details) {
      if (!shows_detail(finest, detail, snapshot)) lost_details[number].push_back(finest.sphere_round(detail));
    }
    if (!options_.seeks_features) return;
    for (const Region& cut : find_cuts(finest, snapshot)) cuts[number].push_back(finest.sphere_round(cut));
  });
  Tally all;
  for (const Tally& tally : tallies) all.add(tally);
  if (all.own == 0) return {};

  const View& view = sides_.front().snapshot.value().view;
  // In a small picture, a pixel of the full size is only a part of the way to the next.
  const double leeway = static_cast<double>(view.width) / full_side_pixels;
  Likeness likeness{.silhouette = all.kept / all.own,
                    .spill = all.spilt / all.own,
                    .paint = std::lerp(all.unlike_paint, all.wrong_paint, leeway) / std::max(all.compared, 1.0),
                    .shading = std::lerp(all.unlike_shading, all.wrong_shading, leeway) / std::max(all.compared, 1.0),
                    .patch_m = patch_pixels(all) / view.pixels_a_metre,
                    .cuts = confirmed_cuts(cuts)};
  for (const std::vector<Sphere>& details : lost_details) append(likeness.lost_details, details);
  for (const Sphere& detail : likeness.lost_details)
    likeness.patch_m = std::max(likeness.patch_m, 2.0 * detail.radius_m);
  return likeness;
}

}  // namespace bakewell
