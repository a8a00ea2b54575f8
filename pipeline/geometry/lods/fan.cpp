#include "geometry/lods/fan.h"

#include <algorithm>
#include <cmath>

namespace bakewell {
namespace {

// Each weight turns an area that is wholly wrong into the squared distance that is as bad.
constexpr float wrong_paint_weight = 0.2F;
constexpr float wrong_shading_weight = 0.05F;
constexpr float wrong_bones_weight = 0.5F;
constexpr float wrong_morphs_weight = 500;
// Planes do not notice a thin thing that shrinks along itself, or is pinched off.
constexpr float lost_area_weight = 0.12F;
// Among collapses that cost nothing, short ones go first. Even triangles also bend better.
constexpr float step_weight = 1e-4F;
constexpr float moving_step_weight = 1e-3F;
// Of the planes that stand on an open edge and on a visible seam, against those of the faces.
constexpr float open_edge_weight = 2;
constexpr float seam_weight = 1;

// Beyond these, in squared tolerances, a thing is no more wrong.
constexpr float paint_ceiling = 2;
constexpr float shading_ceiling = 2;
// Materials of one colour may still differ in gloss.
constexpr float gap_between_materials = 0.1F;
// The squared distance between two unit normals that are 30° apart.
constexpr float shading_tolerance = 0.268F;
// The cosine by which one collapse may turn a triangle.
constexpr float least_facing_kept = 0.2F;

// What is wrong at one corner of a triangle fades to nothing at the other two.
constexpr float mean_of_a_fading_square = 1.0F / 6;
constexpr size_t most_candidates = 16;

float length_squared(const glm::vec3& vector) { return glm::dot(vector, vector); }

float wrong_shading(float squared_gap) { return std::min(squared_gap / shading_tolerance, shading_ceiling); }

float wrong_paint(float squared_gap) { return std::min(squared_gap, paint_ceiling); }

/// How far an attribute at the new corner lies from where the old triangle would have put it, squared. `along` gives
/// that corner by the triangle's spokes. A sliver says little of what lies far beyond it, hence the limit.
inline float squared_drift(const glm::vec3& hub, const glm::vec3& first, const glm::vec3& second,
                           const glm::vec3& moved, const glm::vec2& along) {
  const glm::vec3 drift = (first - hub) * along.x + (second - hub) * along.y - (moved - hub);
  return std::min(length_squared(drift), std::max(length_squared(first - moved), length_squared(second - moved)) +
                                             length_squared(hub - moved));
}

float paint_distortion(const VertexPaint& hub, const VertexPaint& first, const VertexPaint& second,
                       const VertexPaint& moved, const glm::vec2& along, const Contrast& contrast) {
  float gap = squared_drift(hub.tint, first.tint, second.tint, moved.tint, along) / 2;
  if (hub.alpha != first.alpha || hub.alpha != second.alpha || hub.alpha != moved.alpha)
    gap += squared_drift(glm::vec3(hub.alpha), glm::vec3(first.alpha), glm::vec3(second.alpha), glm::vec3(moved.alpha),
                         along) /
           3;
  if (contrast.area > 0) {
    const glm::vec2 slide = (first.uv - hub.uv) * along.x + (second.uv - hub.uv) * along.y - (moved.uv - hub.uv);
    gap += std::min(contrast.most_gap() / mean_of_a_fading_square,
                    glm::dot(slide * slide, contrast.squared_slopes) / contrast.area);
  }
  // A long slide spoils the whole triangle, and not only its corner.
  return wrong_paint_weight * std::min(gap, 1 / mean_of_a_fading_square);
}

float motion_distortion(const VertexMotion& hub, const VertexMotion& first, const VertexMotion& second,
                        const VertexMotion& moved, const glm::vec2& along) {
  return wrong_bones_weight * squared_drift(hub.bones, first.bones, second.bones, moved.bones, along) +
         wrong_morphs_weight * squared_drift(hub.morphs, first.morphs, second.morphs, moved.morphs, along);
}

}  // namespace

bool carry_wedge(Wedge& wedge, const std::vector<std::pair<Wedge, Wedge>>& bridges) {
  const Wedge before = wedge;
  bool is_anchored = false;
  for (const auto& [from, to] : bridges) {
    if (from.shading == before.shading) wedge.shading = to.shading;
    if (from.paint == before.paint) wedge.paint = to.paint;
    if (from.anchor == before.anchor) wedge.anchor = to.anchor;
    is_anchored = is_anchored || from.anchor == before.anchor;
    if (from == before) break;
  }
  return is_anchored;
}

Fan::Fan(const WeldedMesh& mesh, const std::vector<Wedge>& corners, const std::vector<Contrast>& contrasts)
    : mesh_(mesh), corners_(corners), contrasts_(contrasts) {
  blades_.reserve(usual_size);
  candidates_.reserve(usual_size);
  bridges_.reserve(usual_size);
}

void Fan::spread(const std::vector<uint32_t>& hub_corners) {
  blades_.resize(hub_corners.size());
  for (size_t number = 0; number < blades_.size(); ++number) {
    Blade& blade = blades_[number];
    const uint32_t corner = hub_corners[number];
    blade.hub = corners_[corner];
    for (uint32_t side = 0; side < 2; ++side) {
      blade.rim[side] = corners_[corner - corner % 3 + (corner + side + 1) % 3];
      blade.points[side] = mesh_.point_of(blade.rim[side]);
      blade.spokes[side] = mesh_.points[blade.points[side]] - mesh_.points[mesh_.point_of(blade.hub)];
    }
    blade.normal = glm::cross(blade.spokes[0], blade.spokes[1]);
    blade.area = glm::length(blade.normal) / 2;
  }
  find_seams();
}

void Fan::find_seams() {
  seams_.clear();
  // In a closed fan each neighbour comes once on each side, so the squares of their numbers cancel out.
  uint64_t unmatched = 0;
  bool is_seamless = blades_.size() > 2;
  for (const Blade& blade : blades_) {
    unmatched += uint64_t{blade.points[0]} * blade.points[0] - uint64_t{blade.points[1]} * blade.points[1];
    is_seamless = is_seamless && blade.hub == blades_.front().hub;
  }
  layers_ = 1;
  if (is_seamless && unmatched == 0) return;
  const auto lies_on_first = [&](const Blade& blade) { return blade.points == blades_.front().points; };
  layers_ = std::max(1.0F, static_cast<float>(std::count_if(blades_.begin(), blades_.end(), lies_on_first)));
  for (const Blade& blade : blades_) {
    for (size_t side = 0; side < 2; ++side) {
      const Seam seam = seam_at(blade, side);
      if (!seam.is_open && seam.paint == 0 && seam.shading == 0) continue;
      const auto is_it = [&](const Seam& other) { return other.point == seam.point; };
      const auto known = std::find_if(seams_.begin(), seams_.end(), is_it);
      if (known == seams_.end()) {
        seams_.push_back(seam);
        continue;
      }
      known->is_open = known->is_open || seam.is_open;
      known->paint = std::max(known->paint, seam.paint);
      known->shading = std::max(known->shading, seam.shading);
    }
  }
}

/// Against the most alike of the blades beyond that spoke. One that lies on this blade, as its back does, is not
/// beyond.
Fan::Seam Fan::seam_at(const Blade& blade, size_t side) const {
  Seam seam{blade.points[side], blade.spokes[side], blade.normal, true, paint_ceiling, shading_ceiling};
  for (const Blade& other : blades_) {
    const size_t other_side = other.points[0] == seam.point ? 0 : 1;
    if (other.points[other_side] != seam.point || other.hub.anchor != blade.hub.anchor) continue;
    if (other.points[1 - other_side] == blade.points[1 - side]) continue;
    // Either it is no seam, or it is found from the other blade.
    if (other.hub == blade.hub || other_side < side) return {};
    float paint = 0;
    float shading = 0;
    for (const auto& [own, beyond] : {std::pair(blade.hub, other.hub), {blade.rim[side], other.rim[other_side]}}) {
      paint += wrong_paint(squared_colour_gap(mesh_.paints[own.paint].colour - mesh_.paints[beyond.paint].colour)) / 2;
      shading += wrong_shading(length_squared(mesh_.normals[own.shading] - mesh_.normals[beyond.shading])) / 2;
    }
    if (mesh_.vertex_parts[blade.hub.paint] != mesh_.vertex_parts[other.hub.paint]) paint += gap_between_materials;
    seam.is_open = false;
    seam.paint = std::min(seam.paint, paint);
    seam.shading = std::min(seam.shading, shading);
  }
  if (seam.is_open) seam.paint = seam.shading = 0;
  return seam;
}

Quadric Fan::quadric() const {
  Quadric quadric;
  for (const Blade& blade : blades_) {
    if (!(blade.area > 0)) continue;
    // By length and not by area, so that the end of a thin thing counts beside its sides.
    const float weight = std::sqrt(blade.area) / layers_;
    quadric.add_plane(blade.normal / (2 * blade.area), weight);
    quadric.weight += weight;
  }
  for (const Seam& seam : seams_) {
    const glm::vec3 across = glm::cross(seam.spoke, seam.normal);
    if (!(glm::length(across) > 0)) continue;
    const float weight =
        glm::length(seam.spoke) * (seam.is_open ? open_edge_weight : seam_weight * std::min(seam.paint, 1.0F));
    quadric.add_plane(across / glm::length(across), weight);
    quadric.weight += seam.is_open ? weight : 0;
  }
  return quadric;
}

bool Fan::follows_open_edges(uint32_t target) const {
  bool has_open_edge = false;
  for (const Seam& seam : seams_) {
    if (seam.is_open && seam.point == target) return true;
    has_open_edge = has_open_edge || seam.is_open;
  }
  return !has_open_edge;
}

Collapse Fan::cheapest_collapse(const Quadric& quadric) {
  const float plane_share = quadric.weight > 0 ? 1 / quadric.weight : 0;
  const float evenness = mesh_.motions.empty() ? step_weight : moving_step_weight;
  candidates_.clear();
  for (const Blade& blade : blades_) {
    for (size_t side = 0; side < (seams_.empty() ? 1U : 2U); ++side) {
      const uint32_t target = blade.points[side];
      const auto is_it = [&](const auto& candidate) { return candidate.first.target == target; };
      if (std::any_of(candidates_.begin(), candidates_.end(), is_it) || !follows_open_edges(target)) continue;
      const glm::vec3& step = blade.spokes[side];
      float cost = std::max(0.0F, quadric.at(step)) * plane_share + evenness * length_squared(step);
      for (const Seam& seam : seams_) {
        const float wrong = wrong_paint_weight * seam.paint + wrong_shading_weight * seam.shading;
        cost += wrong * glm::length(glm::cross(step, seam.spoke)) / 2;
      }
      candidates_.emplace_back(Collapse{cost, target}, step);
    }
  }
  // The rest of the cost takes longer to find, so it is sought only while a candidate could still win.
  Collapse best;
  for (size_t tried = 0; tried < std::min(candidates_.size(), most_candidates); ++tried) {
    auto& [next, step] = *std::min_element(candidates_.begin(), candidates_.end(),
                                           [](const auto& a, const auto& b) { return a.first.cost < b.first.cost; });
    if (!(next.cost < best.cost)) break;
    const float cost = next.cost + look_cost(next.target, step, (best.cost - next.cost) * layers_) / layers_;
    if (cost < best.cost) best = {cost, next.target};
    next.cost = Collapse::forbidden;
  }
  return best;
}

float Fan::look_cost(uint32_t target, const glm::vec3& step, float limit) {
  bridges_.clear();
  float lost_area = 0;
  for (const Blade& blade : blades_) {
    lost_area += blade.area;
    if (blade.points[0] == target) bridges_.emplace_back(blade.hub, blade.rim[0]);
    if (blade.points[1] == target) bridges_.emplace_back(blade.hub, blade.rim[1]);
  }
  float cost = 0;
  for (const Blade& blade : blades_) {
    if (blade.points[0] == target || blade.points[1] == target) continue;
    const glm::vec3 normal = glm::cross(blade.spokes[0] - step, blade.spokes[1] - step);
    const float area = glm::length(normal) / 2;
    const bool is_folded =
        blade.area > 0 && glm::dot(normal, blade.normal) <= least_facing_kept * 4 * area * blade.area;
    Wedge moved = blade.hub;
    if (is_folded || !carry_wedge(moved, bridges_)) return Collapse::forbidden;
    lost_area -= area;
    cost += area * mean_of_a_fading_square * distortion(blade, moved, step);
    if (cost > limit) return Collapse::forbidden;
  }
  return cost + lost_area_weight * std::max(0.0F, lost_area);
}

float Fan::distortion(const Blade& blade, const Wedge& moved, const glm::vec3& step) const {
  const auto& [hub, rim, points, spokes, normal, area] = blade;
  const glm::vec3 across = glm::cross(normal, step) / std::max(4 * area * area, 1e-30F);
  const glm::vec2 along(glm::dot(across, spokes[1]), -glm::dot(across, spokes[0]));

  const std::vector<glm::vec3>& normals = mesh_.normals;
  float cost =
      wrong_shading_weight * wrong_shading(squared_drift(normals[hub.shading], normals[rim[0].shading],
                                                         normals[rim[1].shading], normals[moved.shading], along));
  if (hub.paint != moved.paint || hub.paint != rim[0].paint || hub.paint != rim[1].paint) {
    const std::vector<VertexPaint>& paints = mesh_.paints;
    cost += paint_distortion(paints[hub.paint], paints[rim[0].paint], paints[rim[1].paint], paints[moved.paint], along,
                             contrasts_[hub.paint]);
  }
  if (!mesh_.motions.empty()) {
    const std::vector<VertexMotion>& motions = mesh_.motions;
    cost += motion_distortion(motions[hub.anchor], motions[rim[0].anchor], motions[rim[1].anchor],
                              motions[moved.anchor], along);
  }
  return cost;
}

}  // namespace bakewell
