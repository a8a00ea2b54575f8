#include "geometry/characters/posed_cover.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bakewell {
namespace {

constexpr size_t most_probes = 128;
// Of the reach. Cloth that has slid this far from its spot may have left it anyhow.
constexpr float least_slide = 0.3F;
// Of the reach. Skin under cloth or a limb that is farther off than this is in view from the side.
constexpr float farthest_cover = 4;

glm::vec2 weights_in(const Triangle& triangle, const glm::vec3& point) {
  const glm::vec3 normal = normal_of(triangle);
  const glm::vec3 offset = point - triangle[0];
  return glm::vec2(glm::dot(glm::cross(offset, triangle[2] - triangle[0]), normal),
                   glm::dot(glm::cross(triangle[1] - triangle[0], offset), normal)) /
         glm::dot(normal, normal);
}

glm::vec3 point_in(const Triangle& triangle, const glm::vec2& weights) {
  return triangle[0] + (triangle[1] - triangle[0]) * weights.x + (triangle[2] - triangle[0]) * weights.y;
}

void copy_triangle(const Part& from, size_t first_index, Part& to) {
  const size_t influences = from.influence_count();
  for (size_t corner = 0; corner < 3; ++corner) {
    const size_t vertex = from.indices[first_index + corner];
    const auto copy = [&](const auto& stream, size_t width, auto& target) {
      target.insert(target.end(), stream.data() + vertex * width, stream.data() + (vertex + 1) * width);
    };
    to.indices.push_back(static_cast<uint32_t>(to.vertex_count()));
    copy(from.positions, 3, to.positions);
    copy(from.joints, influences, to.joints);
    copy(from.weights, influences, to.weights);
  }
}

/// Whether a point of the cloth is no longer plainly over its spot.
bool has_strayed(const glm::vec3& from_spot, const glm::vec3& normal, float gap_m, float reach_m) {
  const float height_m = glm::dot(from_spot, normal);
  return height_m < -least_depth_that_shows_m / 2 ||
         glm::length(from_spot - normal * height_m) > gap_m + least_slide * reach_m;
}

}  // namespace

PosedCover::PosedCover(SampledSkin& skin, std::vector<CoveredSkin::Layer> layers, const Garment& garment,
                       const Bvh& cloth)
    : skin_(skin),
      layers_(std::move(layers)),

      cloth_(cloth),
      probed_{.skins = garment.model.skins} {
  for (size_t i = 0; i < layers_.size(); i += layers_.size() / most_probes + 1) probes_.push_back(pair_of(layers_[i]));
  std::stable_sort(probes_.begin(), probes_.end(),
                   [](const Pair& a, const Pair& b) { return a.layer.cloth.triangle < b.layer.cloth.triangle; });
  const Part* last = nullptr;
  for (const Pair& probe : probes_) {
    const auto [part, first_index] = find_triangle(garment.finest, probe.layer.cloth.triangle);
    if (part != std::exchange(last, part)) probed_.parts.push_back({.node = part->node, .skin = part->skin});
    copy_triangle(*part, first_index, probed_.parts.back());
  }
}

PosedCover::Pair PosedCover::pair_of(const CoveredSkin::Layer& layer) const {
  const auto& [place, normal, triangle] = skin_.spots()[layer.spot];
  return {layer, weights_in(skin_.tree(0).triangles[triangle], place),
          weights_in(cloth_.triangles[layer.cloth.triangle], place + normal * layer.cloth.along)};
}

double PosedCover::suspect_share(const std::vector<Triangle>& posed_skin, const Frames& outfit_frames) const {
  const std::vector<Triangle> cloth = front_faces_of(posed_shape(probed_, 0, outfit_frames));
  double suspects = 0;
  for (size_t i = 0; i < probes_.size(); ++i) {
    const auto& [layer, on_skin, on_cloth] = probes_[i];
    const Triangle& skin = posed_skin[skin_.spots()[layer.spot].triangle];
    const glm::vec3 from_spot = point_in(cloth[i], on_cloth) - point_in(skin, on_skin);
    suspects += int{has_strayed(from_spot, glm::normalize(normal_of(skin)), layer.cloth.along, skin_.reach_m())};
  }
  return probes_.empty() ? 0 : suspects / static_cast<double>(probes_.size());
}

bool is_wrapped(SampledSkin& skin, const Bvh& cloth, size_t spot) {
  const auto& [place, normal, triangle] = skin.spots()[spot];
  const float thickness_m = skin.thickness_m(spot);
  return cloth.is_crossed(place, normal, -thickness_m - skin.reach_m(), -thickness_m);
}

std::vector<Poke> PosedCover::pokes(const Bvh& posed_skin, const Bvh& posed_cloth) const {
  const float reach_m = skin_.reach_m();
  std::vector<Poke> found;
  for (const CoveredSkin::Layer& layer : layers_) {
    const Pair pair = pair_of(layer);
    const Triangle& skin = posed_skin.triangles[skin_.spots()[layer.spot].triangle];
    const glm::vec3 place = point_in(skin, pair.on_skin);
    const glm::vec3 normal = glm::normalize(normal_of(skin));
    const glm::vec3 from_spot = point_in(posed_cloth.triangles[layer.cloth.triangle], pair.on_cloth) - place;
    if (!has_strayed(from_spot, normal, layer.cloth.along, reach_m)) continue;
    if (posed_cloth.is_crossed(place, normal, -least_depth_that_shows_m, farthest_cover * reach_m)) continue;
    if (posed_skin.is_crossed(place, normal, least_gap_m, farthest_cover * reach_m)) continue;
    const auto under = posed_cloth.last_crossing(place, normal, -skin_.thickness_m(layer.spot) / 2, 0);
    if (under && under->facing * std::copysign(1.0F, layer.cloth.facing) >= least_facing) {
      found.push_back({layer.spot, place, -under->along, under->triangle});
    } else if (glm::length(from_spot) > layer.cloth.along + reach_m && is_wrapped(skin_, cloth_, layer.spot)) {
      found.push_back(
          {layer.spot, place, std::sqrt(posed_cloth.nearest(place).squared_distance), layer.cloth.triangle});
    }
  }
  return found;
}

}  // namespace bakewell
