#include "geometry/lods/variants.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include "geometry/meshes/authored.h"
#include "geometry/meshes/bvh.h"

namespace bakewell {
namespace {

// Each layer is measured by itself, so further variants share the layers.
constexpr size_t most_layers = 8;
constexpr size_t samples_of_a_variant = 128;
// Of its diagonal.
constexpr double most_gap_between_variants = 0.02;
constexpr double touching_gap = 1e-4;
constexpr double least_share_that_is_near = 0.9;
// One that is all on one side of the other is a coat or a lining.
constexpr double most_share_on_one_side = 0.97;

struct Candidate {
  Shape shape;  ///< Of one part.
  Bounds bounds;
  double position = 0;  ///< Along a line that no row of parts is likely to stand across.
};

bool has_bounds_of(const Candidate& one, const Candidate& other) {
  const double most_m = most_gap_between_variants * other.bounds.diagonal();
  return glm::distance(one.bounds.low, other.bounds.low) <= most_m &&
         glm::distance(one.bounds.high, other.bounds.high) <= most_m;
}

bool lies_on(const Candidate& candidate, const Bvh& other) {
  const std::vector<Triangle> triangles = triangles_of(candidate.shape);
  const double diagonal_m = candidate.bounds.diagonal();
  double near = 0;
  double over = 0;
  double under = 0;
  for (const ScatteredPoint& point : scatter_points(triangles, samples_of_a_variant)) {
    const Bvh::Nearest found = other.nearest(point.place);
    const Triangle& triangle = other.triangles[found.triangle];
    const bool faces_alike = glm::dot(normal_of(triangle), normal_of(triangles[point.triangle])) > 0;
    if (!faces_alike || std::sqrt(found.squared_distance) > most_gap_between_variants * diagonal_m) continue;
    const float height_m = glm::dot(point.place - triangle[0], glm::normalize(normal_of(triangle)));
    ++near;
    if (height_m > touching_gap * diagonal_m) ++over;
    if (height_m < -touching_gap * diagonal_m) ++under;
  }
  return near >= least_share_that_is_near * samples_of_a_variant &&
         std::max(over, under) <= most_share_on_one_side * near;
}

std::vector<Candidate> candidates_of(const Model& model) {
  std::vector<Candidate> candidates;
  for (PlacedPart& placed : shape_of(model, model.parts, 0)) {
    Candidate& candidate = candidates.emplace_back();
    candidate.shape.push_back(std::move(placed));
    candidate.bounds = bounds_of(candidate.shape);
    candidate.position = glm::dot(candidate.bounds.centre(), {0.7349, 0.4137, 0.5374});
  }
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const Candidate& a, const Candidate& b) { return a.position < b.position; });
  return candidates;
}

/// Each set is in the model's order.
std::vector<std::vector<const Part*>> sets_of_variants(const Model& model) {
  std::vector<Candidate> candidates = candidates_of(model);
  std::vector<std::vector<const Part*>> sets;
  std::vector<bool> is_taken(candidates.size());
  for (size_t first = 0; first < candidates.size(); ++first) {
    if (is_taken[first]) continue;
    const Candidate& leader = candidates[first];
    const double last_position = leader.position + most_gap_between_variants * leader.bounds.diagonal();
    std::optional<Bvh> surface;
    std::vector<const Part*> set{leader.shape.front().part};
    for (size_t other = first + 1; other < candidates.size() && candidates[other].position <= last_position; ++other) {
      if (is_taken[other] || !has_bounds_of(candidates[other], leader)) continue;
      if (!surface) surface.emplace(triangles_of(leader.shape));
      is_taken[other] = !surface->triangles.empty() && lies_on(candidates[other], *surface);
      if (is_taken[other]) set.push_back(candidates[other].shape.front().part);
    }
    std::sort(set.begin(), set.end());
    if (set.size() > 1) sets.push_back(std::move(set));
  }
  return sets;
}

}  // namespace

Variants::Variants(const Model& model) : model_(model) {
  if (model.parts.size() < 2) return;
  for (const std::vector<const Part*>& set : sets_of_variants(model)) {
    size_t count = 0;
    for (const Part* part : set) {
      const size_t layer = count % most_layers;
      if (layers_by_node_.try_emplace({part->node, part->material}, layer).second) ++count;
      // A name that several have tells nothing.
      const auto [named, is_new] = layers_by_name_.try_emplace({base_name(model, part->node), part->material}, layer);
      if (!is_new) named->second = most_layers;
    }
    layer_count_ = std::max(layer_count_, std::min(count, most_layers));
  }
}

Shape Variants::in_layer(Shape shape, size_t layer) const {
  if (layer_count_ == 1) return shape;
  std::erase_if(shape, [&](const PlacedPart& placed) {
    const Part& part = *placed.part;
    if (const auto own = layers_by_node_.find({part.node, part.material}); own != layers_by_node_.end())
      return own->second != layer;
    const auto named = layers_by_name_.find({base_name(model_, part.node), part.material});
    return named != layers_by_name_.end() && named->second != most_layers && named->second != layer;
  });
  return shape;
}

}  // namespace bakewell
