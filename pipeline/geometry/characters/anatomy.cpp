#include "geometry/characters/anatomy.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "core/geometry.h"
#include "core/groups.h"
#include "geometry/characters/piece_names.h"
#include "geometry/meshes/authored.h"

namespace bakewell {
namespace {

// Of a surface's longest side. Joints lie a little outside it at its tips.
constexpr double slack_round_surface = 0.05;
constexpr double least_bones_inside = 0.8;
constexpr double least_height_spanned = 0.85;
constexpr int fewest_bones_to_span = 6;
constexpr size_t fewest_bones_with_outliers = 20;

// A piece is part of the body if this much of it lies on bones that the body has left all but bare so far.
constexpr double least_share_on_bare_bones = 0.5;
constexpr double most_cover_of_bare_bone = 0.1;
constexpr double most_area_inside = 0.6;

int carrier_of(const Skeleton& skeleton, int node) {
  if (skeleton[node].is_bone) return node;
  const int bone = bone_above(skeleton, node);
  return bone >= 0 ? bone : skeleton[node].parent;
}

Coverage coverage_of(const Model& model, const Skeleton& skeleton, const PlacedPart& placed) {
  const Part& part = *placed.part;
  const Bounds bounds = bounds_of({placed});
  Coverage coverage{
      {}, {bounds.low.x, bounds.low.y, bounds.low.z}, {bounds.high.x, bounds.high.y, bounds.high.z}, part.skin >= 0};
  const std::vector<int> bones =
      part.skin < 0 ? std::vector{carrier_of(skeleton, part.node)} : model.skins[part.skin].joints;
  std::vector<BoneSurface> sums(bones.size());
  const size_t influences = part.influence_count();
  for (size_t first = 0; first < part.indices.size(); first += 3) {
    const Triangle triangle{placed.corner(first), placed.corner(first + 1), placed.corner(first + 2)};
    const double third_m2 = glm::length(normal_of(triangle)) / 6;
    for (size_t corner = 0; corner < 3; ++corner) {
      const auto add = [&](BoneSurface& sum, double weight) {
        sum.area_m2 += weight * third_m2;
        sum.height_m += weight * third_m2 * triangle[corner].y;
      };
      if (part.skin < 0) add(sums.front(), 1);
      const size_t start = part.indices[first + corner] * influences;
      for (size_t i = start; i < start + influences; ++i) add(sums[part.joints[i]], part.weights[i]);
    }
  }
  for (size_t joint = 0; joint < bones.size(); ++joint) {
    const auto& [area_m2, moment] = sums[joint];
    if (bones[joint] >= 0 && area_m2 > 0 && std::isfinite(moment))
      coverage.by_bone[bones[joint]] = {area_m2, moment / area_m2};
  }
  return coverage;
}

/// All but a root with no weight, which may lie on the floor, and the targets of IK that hang straight on it.
std::vector<int> bones_to_span(const Coverage& coverage, const Skeleton& skeleton) {
  std::vector<bool> has_child(skeleton.size());
  std::vector<int> bones;
  for (int node = count_of(skeleton) - 1; node >= 0; --node) {
    if (!skeleton[node].is_bone) continue;
    const int above = bone_above(skeleton, node);
    if (above >= 0) has_child[above] = true;
    const bool is_helper = above < 0 || (!has_child[node] && bone_above(skeleton, above) < 0);
    if (!is_helper || coverage.by_bone.contains(node)) bones.push_back(node);
  }
  return bones;
}

double share_on_bare_bones(const Coverage& piece, const Coverage& body) {
  double bare_m2 = 0;
  for (const auto& [bone, own] : piece.by_bone) {
    const auto under = body.by_bone.find(bone);
    if (under == body.by_bone.end() || under->second.area_m2 < most_cover_of_bare_bone * own.area_m2)
      bare_m2 += own.area_m2;
  }
  return bare_m2 / piece.area_m2();
}

}  // namespace

double Coverage::area_m2() const {
  double sum_m2 = 0;
  for (const auto& [bone, surface] : by_bone) sum_m2 += surface.area_m2;
  return sum_m2;
}

void Coverage::add(const Coverage& more) {
  if (more.by_bone.empty()) return;
  for (size_t axis = 0; axis < 3; ++axis) {
    low[axis] = by_bone.empty() ? more.low[axis] : std::min(low[axis], more.low[axis]);
    high[axis] = by_bone.empty() ? more.high[axis] : std::max(high[axis], more.high[axis]);
  }
  is_skinned = is_skinned || more.is_skinned;
  for (const auto& [bone, added] : more.by_bone) {
    BoneSurface& own = by_bone[bone];
    own.area_m2 += added.area_m2;
    own.height_m += (added.height_m - own.height_m) * added.area_m2 / own.area_m2;
  }
}

Coverage Anatomy::coverage() const {
  Coverage all;
  for (const MeshPiece& piece : pieces) all.add(piece.coverage);
  return all;
}

Anatomy anatomy_of(const Model& model) {
  if (!may_be_rigged(model)) return {};
  Anatomy anatomy{skeleton_of(model), {}, !model.animations.empty()};
  std::map<std::string, Coverage> by_name;
  for (const PlacedPart& placed : posed_shape(model, 0, bind_frames(anatomy.skeleton)))
    by_name[base_name(model, placed.part->node)].add(coverage_of(model, anatomy.skeleton, placed));
  for (auto& [name, coverage] : by_name) {
    if (!coverage.by_bone.empty()) anatomy.pieces.push_back({name, std::move(coverage)});
  }
  return anatomy;
}

bool spans_skeleton(const Coverage& coverage, const Skeleton& skeleton) {
  if (!coverage.is_skinned) return false;
  if (std::count_if(skeleton.begin(), skeleton.end(), [](const Bone& bone) { return bone.is_bone; }) <
      fewest_bones_to_span)
    return true;

  const glm::dvec3 low(coverage.low[0], coverage.low[1], coverage.low[2]);
  const glm::dvec3 high(coverage.high[0], coverage.high[1], coverage.high[2]);
  const double slack_m = slack_round_surface * std::max({high.x - low.x, high.y - low.y, high.z - low.z});
  Floats heights_m;
  size_t inside = 0;
  for (const int node : bones_to_span(coverage, skeleton)) {
    const glm::dvec3 joint(to_glm(skeleton[node].bind)[3]);
    inside += size_t{glm::distance(joint, glm::clamp(joint, low, high)) <= slack_m};
    heights_m.push_back(static_cast<float>(joint.y));
  }
  if (heights_m.empty()) return false;
  std::sort(heights_m.begin(), heights_m.end());
  // One may be a marker, as for a camera. Legs come in pairs.
  const size_t outliers = heights_m.size() >= fewest_bones_with_outliers ? 1 : 0;
  const double lowest_m = heights_m[outliers];
  const double highest_m = heights_m[heights_m.size() - 1 - outliers];
  const double spanned_m = std::min(highest_m, high.y + slack_m) - std::max(lowest_m, low.y - slack_m);
  return static_cast<double>(inside) >= least_bones_inside * static_cast<double>(heights_m.size()) &&
         spanned_m >= least_height_spanned * (highest_m - lowest_m);
}

Names garment_pieces(const Anatomy& anatomy) {
  const auto claim_to_be_body = [](const MeshPiece* piece) {
    const Coverage& own = piece->coverage;
    // Of two that are on the same bones, the one that reaches farther is the body, and then the inner one.
    return std::tuple(!body_part_named(piece->name).empty(), !is_named_as_garment(piece->name), own.is_skinned,
                      own.by_bone.size(), std::round(20 * std::log(own.height_m())), -own.area_m2());
  };
  std::vector<const MeshPiece*> pieces;
  pieces.reserve(anatomy.pieces.size());
  for (const MeshPiece& piece : anatomy.pieces) pieces.push_back(&piece);
  std::stable_sort(pieces.begin(), pieces.end(),
                   [&](const MeshPiece* a, const MeshPiece* b) { return claim_to_be_body(a) > claim_to_be_body(b); });
  Coverage body;
  std::set<std::string> parts;
  bool has_whole_piece = false;

  Names garments;

  for (const MeshPiece* piece : pieces) {
    const Coverage& own = piece->coverage;
    if (!anatomy.skeleton[own.by_bone.begin()->first].is_bone) continue;
    const std::string part = body_part_named(piece->name);
    const bool is_plain = own.is_skinned && !is_named_as_garment(piece->name);
    const bool is_new_part = !part.empty() && parts.insert(part).second && !has_whole_piece;
    const bool is_on_new_bones =
        (is_plain || !part.empty()) && share_on_bare_bones(own, body) >= least_share_on_bare_bones;
    // As a mannequin's joints do. What is worn all over is larger than the body.
    const bool lies_all_through = is_plain && part.empty() && own.area_m2() < most_area_inside * body.area_m2() &&
                                  spans_skeleton(own, anatomy.skeleton);
    if (body.by_bone.empty() || is_new_part || is_on_new_bones || lies_all_through) {
      body.add(own);
      has_whole_piece = has_whole_piece || spans_skeleton(own, anatomy.skeleton);

    } else {
      garments.push_back(piece->name);
    }
  }
  std::sort(garments.begin(), garments.end());
  return garments;
}

}  // namespace bakewell
