#include "geometry/levels/gauge.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace bakewell {
namespace {

constexpr size_t most_corner_samples = 500;
constexpr size_t most_area_samples = 500;
constexpr double test_bend_deg = 20;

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
float distance_of_most(const std::vector<glm::vec3>& samples, const TriangleTree& tree, float enough) {
  // Only the farthest hundredth matter, so most searches can stop at the first triangle that is near enough.
  std::multiset<float> farthest;
  for (size_t kept = samples.size() / 100 + 1; kept > 0; --kept) farthest.insert(enough);
  for (const glm::vec3& sample : samples) {
    const float found = tree.nearest(sample, *farthest.begin()).squared_distance;
    if (found <= *farthest.begin()) continue;
    farthest.erase(farthest.begin());
    farthest.insert(found);
  }
  return *farthest.begin();
}

}  // namespace

Gauge::Gauge(const Model& model, const Looks& looks, const Names& still) : model_(model) {
  std::vector<BoneMoves> bends(1);
  if (std::any_of(model.parts.begin(), model.parts.end(),
                  [](const Part& part) { return part.level == 0 && part.skin >= 0; })) {
    for (const double angle_deg : {test_bend_deg, -test_bend_deg}) bends.push_back(test_bend(model, angle_deg, still));
  }
  for (const BoneMoves& bend : bends) {
    const Shape shape = shape_of(model, model.parts, 0, bend);
    Reference& pose = poses_.emplace_back(Reference{bend, Silhouette(shape, looks), TriangleTree(triangles_of(shape))});
    pose.samples = samples_of(pose.tree.triangles);
  }
}

Overlap Gauge::cover_by(const std::vector<Part>& parts, int level) const {
  return poses_.front().silhouette.cover_by(shape_of(model_, parts, level));
}

double Gauge::bent_silhouette(const std::vector<Part>& parts, int level) const {
  double least = 1;
  for (auto pose = poses_.begin() + 1; pose != poses_.end(); ++pose)
    least = std::min(least, pose->silhouette.cover_by(shape_of(model_, parts, level, pose->bend)).kept);
  return least;
}

double Gauge::error_m(const std::vector<Part>& parts, int level) const {
  float worst = 0;
  for (const Reference& pose : poses_) {
    const TriangleTree tree(triangles_of(shape_of(model_, parts, level, pose.bend)));
    worst = distance_of_most(pose.samples, tree, worst);
    worst = distance_of_most(samples_of(tree.triangles), pose.tree, worst);
  }
  return std::sqrt(worst);
}

}  // namespace bakewell
