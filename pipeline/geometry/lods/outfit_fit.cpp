#include "geometry/lods/outfit_fit.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace bakewell {
namespace {

// Of the body's diagonal, which is about 2.5 m for a person with outstretched arms.
constexpr double reach_share = 0.03;
// Cloth nearer than this lies on the skin or in it, and nobody could say which is outside.
constexpr float least_gap_m = 0.0005F;
// The cosine under which a surface is met too slantwise to be the one in question.
constexpr float least_facing = 0.3F;
constexpr float least_depth_that_shows_m = 0.003F;
constexpr float clearance_m = 0.002F;
constexpr int most_lifts = 8;
// Of the reach. Lifting cloth any farther would spoil it more than the skin does.
constexpr float farthest_lift = 0.35F;
// Of the reach. So near to skin that is through the cloth at level 0 already, a little more is nothing new.
constexpr float margin_round_bare_skin = 0.7F;

using Place = std::array<float, 3>;

Place place_of(const glm::vec3& point) { return {point.x, point.y, point.z}; }

}  // namespace

CoveredSkin::CoveredSkin(const Model& body, const Shape& outfit, size_t sample_count)
    : body_(body),
      finest_(shape_of(body, body.parts, 0)),
      reach_m_(static_cast<float>(reach_share * bounds_of(finest_).diagonal())) {
  const Bvh skin(triangles_of(finest_));
  const Bvh cloth(triangles_of(outfit));
  for (const Triangle& triangle : skin.triangles)
    area_a_spot_m2_ += glm::length(normal_of(triangle)) / (2 * static_cast<double>(sample_count));
  std::vector<Triangle> bare;
  for (const ScatteredPoint& point : scatter_points(skin.triangles, sample_count)) {
    const glm::vec3 normal = glm::normalize(normal_of(skin.triangles[point.triangle]));
    const auto layers = cloth.crossings(point.place, normal, -reach_m_, reach_m_);
    if (layers.empty() || std::abs(layers.back().facing) < least_facing) continue;
    // In an armpit, or inside the head, more of the body lies between the skin and the cloth or beyond it.
    if (!skin.crossings(point.place, normal, least_gap_m, reach_m_).empty()) continue;
    const Bvh::Crossing& outermost = layers.back();
    if (outermost.along >= least_gap_m) {
      spots_.push_back({point.place, normal, outermost.along, outermost.facing, point.triangle});
    } else if (outermost.facing > 0) {
      bare.push_back({point.place, point.place, point.place});
    }
  }
  covered_count_ = spots_.size();
  const Bvh bare_skin(std::move(bare));
  const float margin = reach_m_ * margin_round_bare_skin * reach_m_ * margin_round_bare_skin;
  std::erase_if(spots_,
                [&](const Spot& spot) { return bare_skin.nearest(spot.place, margin).squared_distance <= margin; });
}

std::vector<CoveredSkin::Poke> CoveredSkin::pokes(const Bvh& skin, const Bvh& cloth, float least_depth_m) const {
  std::vector<Poke> found;
  for (const Spot& spot : spots_) {
    auto layers = cloth.crossings(spot.place, spot.normal, -reach_m_, spot.gap_m + reach_m_);
    // Cloth that faces the other way, and lies under the skin, is that of the limb's far side.
    std::erase_if(layers, [&](const auto& layer) {
      return layer.along < 0 && layer.facing * std::copysign(1.0F, spot.facing) < least_facing;
    });
    if (layers.empty()) continue;
    auto skins = skin.crossings(spot.place, spot.normal, -reach_m_, reach_m_);
    std::erase_if(skins, [](const auto& layer) { return layer.facing < least_facing; });
    const auto own = std::min_element(
        skins.begin(), skins.end(), [](const auto& a, const auto& b) { return std::abs(a.along) < std::abs(b.along); });
    if (own != skins.end() && own->along - layers.back().along > least_depth_m)
      found.push_back({&spot, own->along, own->along - layers.back().along, layers.back().triangle});
  }
  return found;
}

std::string CoveredSkin::bone_at(const Spot& spot) const {
  const auto [part, first] = find_triangle(finest_, spot.triangle);
  if (part->skin < 0) return body_.nodes[part->node].name;
  // Each vertex has its heaviest bone first.
  return body_.nodes[body_.skins[part->skin].joints[part->joints[part->indices[first] * part->influence_count()]]].name;
}

Penetration CoveredSkin::penetration(const Shape& body_level, const Shape& outfit_level) const {
  Penetration result;
  for (const Poke& poke :
       pokes(Bvh(triangles_of(body_level)), Bvh(triangles_of(outfit_level)), least_depth_that_shows_m)) {
    const Spot& spot = *poke.spot;
    result.places.push_back(place_of(spot.place + spot.normal * poke.skin_m));
    if (poke.depth_m <= result.depth_m) continue;
    result.depth_m = poke.depth_m;
    result.bone = bone_at(spot);
  }
  result.share = static_cast<double>(result.places.size()) / static_cast<double>(std::max<size_t>(covered_count_, 1));
  result.area_m2 = static_cast<double>(result.places.size()) * area_a_spot_m2_;
  return result;
}

void CoveredSkin::lift(const Shape& body_level, const Model& outfit, std::vector<Part>& outfit_level) const {
  const Bvh skin(triangles_of(body_level));
  const float most_m = farthest_lift * reach_m_;
  const Shape unlifted = shape_of(outfit, outfit_level, 0);
  const std::vector<Triangle> start = triangles_of(unlifted);
  // By place, so that the two sides of a seam move together.
  std::map<Place, glm::vec3> lifts;
  for (int round = 0; round < most_lifts; ++round) {
    std::vector<Triangle> lifted = start;
    for (Triangle& triangle : lifted) {
      for (glm::vec3& corner : triangle) corner += lifts[place_of(corner)];
    }
    const std::map<Place, glm::vec3> before = lifts;
    for (const Poke& poke : pokes(skin, Bvh(std::move(lifted)), 0)) {
      if (poke.depth_m > 2 * most_m) continue;
      for (const glm::vec3& corner : start[poke.cloth_triangle]) {
        glm::vec3& step = lifts[place_of(corner)];
        const float done_m = glm::dot(step - before.at(place_of(corner)), poke.spot->normal);
        step += poke.spot->normal * std::max(0.0F, poke.depth_m + clearance_m - done_m);
        if (glm::length(step) > most_m) step *= most_m / glm::length(step);
      }
    }
    if (lifts == before) break;
  }
  for (size_t number = 0; number < unlifted.size(); ++number) {
    Part& part = outfit_level[number];
    for (size_t vertex = 0; vertex < part.vertex_count() && part.skin >= 0; ++vertex) {
      const glm::vec3& step = lifts[place_of(glm::vec3(vector_at(unlifted[number].positions, vertex)))];
      for (int axis = 0; axis < 3; ++axis) part.positions[3 * vertex + axis] += step[axis];
    }
  }
}

}  // namespace bakewell
