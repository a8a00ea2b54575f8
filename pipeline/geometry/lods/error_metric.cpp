#include "geometry/lods/error_metric.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include "geometry/lods/cards.h"
#include "geometry/lods/test_postures.h"

namespace bakewell {
namespace {

constexpr size_t most_corner_samples = 500;
constexpr size_t most_area_samples = 500;

/// Corners show a lost spike, and points spread by area show a lost sheet.
std::vector<glm::vec3> samples_of(const std::vector<Triangle>& triangles) {
  std::vector<glm::vec3> samples;
  for (const ScatteredPoint& point : scatter_points(triangles, std::min(most_area_samples, 20 + triangles.size())))
    samples.push_back(point.place);
  const size_t corners = 3 * triangles.size();
  // A small mesh has each of its corners in about six triangles.
  const size_t step = std::max(corners / most_corner_samples + 1, std::min<size_t>(corners / 100 + 1, 5));
  for (size_t i = 0; i < corners; i += step) samples.push_back(triangles[i / 3][i % 3]);
  return samples;
}

/// Squared. Exact only if it is above `enough`.
float distance_of_most(const std::vector<glm::vec3>& samples, const Bvh& bvh, float enough) {
  // Only the farthest hundredth matter, so most searches can stop at the first triangle that is near enough.
  std::priority_queue farthest(std::greater<>{}, Floats(samples.size() / 100 + 1, enough));
  Bvh::Nearest found;
  for (const glm::vec3& sample : samples) {
    found = bvh.nearest(sample, farthest.top(), found.leaf);
    if (found.squared_distance <= farthest.top()) continue;
    farthest.pop();
    farthest.push(found.squared_distance);
  }
  return farthest.top();
}

}  // namespace

ErrorMetric::ErrorMetric(const Model& model, const Materials& materials, const Names& still, ForEach for_each)
    : model_(model),
      variants_(model),
      still_(still),
      for_each_(std::move(for_each)),
      has_cards_(holds_cards(model, materials)) {
  const std::vector<Posture> postures = test_postures(model, still);
  for (size_t number = 0; number < postures.size(); ++number) {
    for (size_t layer = 0; layer < variants_.layer_count(); ++layer)
      references_.push_back({postures[number], number == 0, layer});
  }
  for (Reference& reference : references_) {
    const Shape shape = shape_for(reference, model.parts, 0);
    const Appearance::Options options{.has_cards = has_cards_, .seeks_features = reference.is_at_rest};
    for_each_(2, [&](size_t task) {
      if (task == 0) reference.samples = samples_of(reference.bvh.emplace(triangles_of(shape)).triangles);
      if (task == 1) reference.appearance.emplace(shape, materials, options, for_each_);
    });
  }
}

Shape ErrorMetric::shape_for(const Reference& reference, const std::vector<Part>& parts, int level) const {
  return variants_.in_layer(shape_of(model_, parts, level, reference.posture), reference.layer);
}

Look ErrorMetric::look_of(const std::vector<Part>& parts, int level) const {
  Look look;
  for (const Reference& reference : references_) {
    const Likeness likeness = reference.appearance.value().likeness_of(shape_for(reference, parts, level));
    look.paint = std::max(look.paint, likeness.paint);
    look.shading = std::max(look.shading, likeness.shading);
    look.patch_m = std::max(look.patch_m, likeness.patch_m);
    if (reference.is_at_rest) {
      look.at_rest.silhouette = std::min(look.at_rest.silhouette, likeness.silhouette);
      look.at_rest.paint = std::max(look.at_rest.paint, likeness.paint);
      append(look.at_rest.lost_details, likeness.lost_details);
      append(look.at_rest.cuts, likeness.cuts);
    } else {
      look.bent_silhouette = std::min(look.bent_silhouette, likeness.silhouette);
    }
  }
  return look;
}

double ErrorMetric::error_m(const std::vector<Part>& parts, int level) const {
  float worst = 0;
  for (const Reference& reference : references_) {
    const Bvh bvh(triangles_of(shape_for(reference, parts, level)));
    // A variant that is gone has lost its silhouette, and has no distance.
    if (bvh.triangles.empty()) continue;
    worst = distance_of_most(reference.samples, bvh, worst);
    worst = distance_of_most(samples_of(bvh.triangles), reference.bvh.value(), worst);
  }
  return std::sqrt(worst);
}

}  // namespace bakewell
