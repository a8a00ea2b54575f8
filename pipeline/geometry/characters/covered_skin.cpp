#include "geometry/characters/covered_skin.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "geometry/characters/spot_index.h"

namespace bakewell {
namespace {

constexpr float clearance_m = 0.002F;
constexpr int most_lifts = 8;
// Of the reach. Lifting cloth any farther would spoil it more than the skin does.
constexpr float farthest_lift = 0.35F;
// Of the reach. So near to skin that is through the cloth at level 0 already, a little more is nothing new.
constexpr float margin_round_bare_skin = 0.7F;
// Of the reach. Cloth as loose as this still hides skin that has come through its lining.
constexpr float loosest_cloth = 4;

using Place = std::array<float, 3>;

Place place_of(const glm::vec3& point) { return {point.x, point.y, point.z}; }

/// A garment that has sunk deep into the body lies far from the skin over it.
std::vector<size_t> spots_near(const SampledSkin& skin, const Bvh& cloth) {
  if (cloth.triangles.empty()) return {};
  const auto [low, high] = cloth.bounds();
  const float margin_m = 2 * skin.reach_m();
  std::vector<size_t> near;
  for (size_t spot = 0; spot < skin.spots().size(); ++spot) {
    const glm::vec3& place = skin.spots()[spot].place;
    const glm::vec3 gap = place - glm::clamp(place, low, high);
    if (glm::dot(gap, gap) <= margin_m * margin_m) near.push_back(spot);
  }
  return near;
}

}  // namespace

CoveredSkin::CoveredSkin(SampledSkin& skin, const Bvh& cloth, size_t most_spots) : skin_(skin) {
  const std::vector<size_t> near = spots_near(skin, cloth);
  const size_t stride = std::max<size_t>(1, (near.size() + most_spots - 1) / most_spots);
  area_a_spot_m2_ = skin.area_a_spot_m2() * static_cast<double>(stride);
  const float reach_m = skin.reach_m();
  for (size_t i = 0; i < near.size(); i += stride) {
    const size_t spot = near[i];
    if (skin.is_hidden(spot)) continue;
    const auto& [place, normal, triangle] = skin.spots()[spot];
    auto layer = cloth.last_crossing(place, normal, 0, reach_m);
    if (!layer) layer = cloth.last_crossing(place, normal, -skin.thickness_m(spot) / 2, 0);
    const bool is_over = layer && layer->along >= least_gap_m;
    if (is_over && std::abs(layer->facing) >= least_facing) covered_.push_back({spot, *layer});
    if (is_over || (layer && cloth.is_crossed(place, normal, reach_m, loosest_cloth * reach_m))) continue;
    if (layer && std::abs(layer->facing) >= least_facing) {
      sunken_.push_back({spot, *layer});
    } else {
      bare_.push_back(spot);
    }
  }
  find_sound_spots();
}

void CoveredSkin::find_sound_spots() {
  std::vector<size_t> spots;
  for (const Layer& layer : sunken_) {
    if (layer.cloth.along >= -skin_.reach_m()) spots.push_back(layer.spot);
  }
  const SpotIndex through(skin_, std::move(spots));
  const float margin_m = skin_.reach_m() * margin_round_bare_skin;
  std::copy_if(covered_.begin(), covered_.end(), std::back_inserter(sound_),
               [&](const Layer& layer) { return through.near(layer.spot, margin_m).empty(); });
}

std::vector<Poke> CoveredSkin::pokes_deeper_than(float least_depth_m, int body_level, const Bvh& cloth) const {
  const float reach_m = skin_.reach_m();
  std::vector<Poke> found;
  for (const auto& [spot, before] : sound_) {
    const auto skin_m = skin_.height_m(spot, body_level);
    if (!skin_m) continue;
    const auto& [place, normal, triangle] = skin_.spots()[spot];
    const float outside_m = *skin_m - least_depth_m;
    if (cloth.is_crossed(place, normal, std::max(0.0F, outside_m), before.along + reach_m)) continue;
    auto layers = cloth.crossings(place, normal, -reach_m, std::max(0.0F, outside_m));
    // Cloth that faces the other way, and lies under the skin, is that of the limb's far side.
    std::erase_if(layers, [side = std::copysign(1.0F, before.facing)](const auto& layer) {
      return layer.along < 0 && layer.facing * side < least_facing;
    });
    if (!layers.empty() && layers.back().along < outside_m)
      found.push_back({spot, place + normal * *skin_m, *skin_m - layers.back().along, layers.back().triangle});
  }
  return found;
}

std::vector<Poke> CoveredSkin::pokes(int body_level, const Bvh& cloth) const {
  return pokes_deeper_than(least_depth_that_shows_m, body_level, cloth);
}

double CoveredSkin::share_of(size_t spot_count) const {
  return static_cast<double>(spot_count) / static_cast<double>(std::max<size_t>(covered_.size(), 1));
}

void CoveredSkin::lift(int body_level, const Model& outfit, std::vector<Part>& outfit_level) const {
  const float most_m = farthest_lift * skin_.reach_m();
  const Shape unlifted = shape_of(outfit, outfit_level, 0);
  const std::vector<Triangle> start = front_faces_of(unlifted);
  // By place, so that the two sides of a seam move together.
  std::map<Place, glm::vec3> lifts;
  for (int round = 0; round < most_lifts; ++round) {
    std::vector<Triangle> lifted = start;
    for (Triangle& triangle : lifted) {
      for (glm::vec3& corner : triangle) corner += lifts[place_of(corner)];
    }
    const std::map<Place, glm::vec3> before = lifts;
    for (const Poke& poke : pokes_deeper_than(0, body_level, Bvh(std::move(lifted)))) {
      if (poke.depth_m > 2 * most_m) continue;
      const glm::vec3& normal = skin_.spots()[poke.spot].normal;
      for (const glm::vec3& corner : start[poke.cloth_triangle]) {
        glm::vec3& step = lifts[place_of(corner)];
        const float done_m = glm::dot(step - before.at(place_of(corner)), normal);
        step += normal * std::max(0.0F, poke.depth_m + clearance_m - done_m);
        if (glm::length(step) > most_m) step *= most_m / glm::length(step);
      }
    }
    if (lifts == before) break;
  }
  const std::vector<glm::dmat4> worlds = world_matrices(outfit);
  for (size_t number = 0; number < unlifted.size(); ++number) {
    Part& part = outfit_level[number];
    const glm::mat3 to_model(part.skin < 0 ? worlds[part.node] : glm::dmat4(1));
    if (glm::determinant(to_model) == 0) continue;
    const glm::mat3 to_part = glm::inverse(to_model);
    for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
      const glm::vec3 step = to_part * lifts[place_of(point_at(unlifted[number].positions, vertex))];
      for (int axis = 0; axis < 3; ++axis) part.positions[3 * vertex + axis] += step[axis];
    }
  }
}

}  // namespace bakewell
