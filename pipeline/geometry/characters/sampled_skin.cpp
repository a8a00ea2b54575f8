#include "geometry/characters/sampled_skin.h"

#include <cassert>
#include <cmath>
#include <limits>
#include <utility>

namespace bakewell {
namespace {

// Of the body's diagonal, which is about 2.5 m for a person with outstretched arms.
constexpr double reach_share = 0.03;
constexpr float most_reaches_thick = 8;

}  // namespace

std::vector<Triangle> front_faces_of(const Shape& shape) {
  std::vector<Triangle> triangles = triangles_of(shape);
  size_t first = 0;
  for (const PlacedPart& placed : shape) {
    const size_t end = first + placed.part->triangle_count();
    for (size_t i = first; i < end && placed.is_mirrored; ++i) std::swap(triangles[i][1], triangles[i][2]);
    first = end;
  }
  return triangles;
}

SampledSkin::SampledSkin(std::vector<Shape> levels, size_t spot_count)
    : levels_(std::move(levels)), trees_(levels_.size()) {
  assert(!levels_.empty());
  reach_m_ = static_cast<float>(reach_share * bounds_of(finest()).diagonal());
  const std::vector<Triangle>& triangles = tree(0).triangles;
  for (const Triangle& triangle : triangles)
    area_a_spot_m2_ += glm::length(normal_of(triangle)) / (2 * static_cast<double>(spot_count));
  for (const ScatteredPoint& point : scatter_points(triangles, spot_count))
    spots_.push_back({point.place, glm::normalize(normal_of(triangles[point.triangle])), point.triangle});
  is_hidden_.resize(spots_.size());
  thicknesses_m_.resize(spots_.size());
  heights_m_.assign(levels_.size(), thicknesses_m_);
}

const Bvh& SampledSkin::tree(int level) {
  std::optional<Bvh>& tree = trees_[level];
  return tree ? *tree : tree.emplace(front_faces_of(levels_[level]));
}

bool SampledSkin::is_hidden(size_t spot) {
  std::optional<bool>& known = is_hidden_[spot];
  if (!known) known = tree(0).is_crossed(spots_[spot].place, spots_[spot].normal, least_gap_m, reach_m_);
  return *known;
}

float SampledSkin::thickness_m(size_t spot) {
  std::optional<float>& known = thicknesses_m_[spot];
  if (known) return *known;
  const float most_m = most_reaches_thick * reach_m_;
  const auto far_side = tree(0).last_crossing(spots_[spot].place, spots_[spot].normal, -most_m, -least_gap_m);
  return known.emplace(far_side ? -far_side->along : most_m);
}

std::optional<float> SampledSkin::height_m(size_t spot, int level) {
  std::optional<float>& known = heights_m_[level][spot];
  if (!known) {
    float nearest_m = std::numeric_limits<float>::infinity();
    for (const Bvh::Crossing& layer :
         tree(level).crossings(spots_[spot].place, spots_[spot].normal, -reach_m_, reach_m_)) {
      if (layer.facing >= least_facing && std::abs(layer.along) < std::abs(nearest_m)) nearest_m = layer.along;
    }
    known = nearest_m;
  }
  return std::isinf(*known) ? std::nullopt : known;
}

}  // namespace bakewell
