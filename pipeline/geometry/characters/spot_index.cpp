#include "geometry/characters/spot_index.h"

#include <utility>

namespace bakewell {
namespace {

std::vector<Triangle> as_triangles(const SampledSkin& skin, const std::vector<size_t>& spots) {
  std::vector<Triangle> points;
  points.reserve(spots.size());
  for (const size_t spot : spots) points.emplace_back().fill(skin.spots()[spot].place);
  return points;
}

}  // namespace

SpotIndex::SpotIndex(const SampledSkin& skin, std::vector<size_t> spots)
    : skin_(skin), spots_(std::move(spots)), tree_(as_triangles(skin, spots_)) {}

std::vector<size_t> SpotIndex::near(size_t spot, float distance_m) const {
  const SampledSkin::Spot& own = skin_.spots()[spot];
  std::vector<size_t> found = tree_.within(own.place, distance_m);
  std::erase_if(found, [&](size_t other) { return glm::dot(own.normal, skin_.spots()[spots_[other]].normal) < 0; });
  return found;
}

}  // namespace bakewell
