#include "geometry/meshes/skeleton.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "core/geometry.h"
#include "core/groups.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/skinning.h"

namespace bakewell {
namespace {

void take_bind_poses(const Model& model, const Part& part, bool weighted_only, Skeleton& bones) {
  const Skin& skin = model.skins[part.skin];
  const std::vector<int> weighted = weighted_only ? weighted_nodes(model, part) : skin.joints;
  for (size_t joint = 0; joint < skin.joints.size(); ++joint) {
    if (weighted_only && !contains(weighted, skin.joints[joint])) continue;
    Bone& bone = bones[skin.joints[joint]];
    const Matrix bind = from_glm(glm::inverse(to_glm(skin.inverse_binds[joint])));
    bone.is_joint = true;
    if (all_finite(bind)) bone.bind = bind;
  }
}

}  // namespace

Skeleton skeleton_of(const Model& model) {
  Skeleton bones;
  bones.reserve(model.nodes.size());
  for (const ModelNode& node : model.nodes)
    bones.push_back({.name = node.name, .parent = node.parent, .rest = node.local, .is_bone = node.is_bone});
  for (const Skin& skin : model.skins) {
    for (const int joint : skin.joints) bones[joint].is_bone = true;
  }
  std::vector<bool> is_taken(model.skins.size());
  for (const Part& part : model.parts) {
    if (part.skin < 0 || is_taken[part.skin]) continue;
    is_taken[part.skin] = true;
    take_bind_poses(model, part, false, bones);
  }
  // A part that a bone really moves has the last word on its bind pose.
  for (const Part& part : model.parts) {
    if (part.skin >= 0 && model.skins.size() > 1) take_bind_poses(model, part, true, bones);
  }
  for (Bone& bone : bones) {
    if (bone.is_joint) continue;
    bone.bind = from_glm(to_glm(bone.parent < 0 ? identity_matrix : bones[bone.parent].bind) * to_glm(bone.rest));
  }
  return bones;
}

bool may_be_rigged(const Model& model) {
  const auto is_bone = [](const ModelNode& node) { return node.is_bone; };
  // Exporters put a node at the origin over whatever they write, and that stands for no bone.
  const auto hangs_on_a_node = [&](const Part& part) {
    const int holder = model.nodes[part.node].parent;
    if (holder < 0) return false;
    return model.nodes[holder].parent >= 0 || model.nodes[holder].local.translation != Transform{}.translation;
  };
  return !model.skins.empty() || std::any_of(model.nodes.begin(), model.nodes.end(), is_bone) ||
         std::any_of(model.parts.begin(), model.parts.end(), hangs_on_a_node);
}

int bone_above(const Skeleton& skeleton, int node) {
  int above = skeleton[node].parent;
  while (above >= 0 && !skeleton[above].is_bone) above = skeleton[above].parent;
  return above;
}

BoneIndex::BoneIndex(const Skeleton& skeleton) {
  by_name_.reserve(skeleton.size());
  const auto rank = [&](int node) { return std::pair(skeleton[node].is_joint, skeleton[node].is_bone); };
  for (int node = 0; node < count_of(skeleton); ++node) {
    int& best = by_name_.try_emplace(skeleton[node].name, node).first->second;
    if (rank(node) > rank(best)) best = node;
  }
}

int BoneIndex::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? -1 : found->second;
}

Frames bind_frames(const Skeleton& skeleton) {
  Frames frames;
  frames.reserve(skeleton.size());
  for (const Bone& bone : skeleton) frames.push_back(to_glm(bone.bind));
  return frames;
}

std::vector<Transform> rest_locals(const Skeleton& skeleton) {
  std::vector<Transform> locals;
  locals.reserve(skeleton.size());
  for (const Bone& bone : skeleton) locals.push_back(bone.rest);
  return locals;
}

Frames frames_of(const Skeleton& skeleton, const std::vector<Transform>& locals) {
  assert(locals.size() == skeleton.size());
  Frames frames;
  frames.reserve(skeleton.size());
  for (size_t node = 0; node < skeleton.size(); ++node) {
    const glm::dmat4 local = to_glm(locals[node]);
    frames.push_back(skeleton[node].parent < 0 ? local : frames[skeleton[node].parent] * local);
  }
  return frames;
}

double scale_of(const glm::dmat4& matrix) { return std::cbrt(std::abs(glm::determinant(glm::dmat3(matrix)))); }

double angle_between_deg(const glm::dquat& a, const glm::dquat& b) {
  return degrees(2 * std::acos(std::min(1.0, std::abs(glm::dot(glm::normalize(a), glm::normalize(b))))));
}

PartPoser::PartPoser(const Model& model, const Part& part, const Frames& frames) : part_(&part) {
  assert(part.node < count_of(frames));

  if (part.skin < 0) {
    moves_.emplace_back(frames[part.node]);
    return;
  }
  influences_ = part.influence_count();
  const Skin& skin = model.skins[part.skin];
  moves_.reserve(skin.joints.size());
  for (size_t joint = 0; joint < skin.joints.size(); ++joint)
    moves_.emplace_back(frames[skin.joints[joint]] * to_glm(skin.inverse_binds[joint]));
}

glm::vec3 PartPoser::place_of(size_t vertex) const {
  const glm::vec4 own(point_at(part_->positions, vertex), 1);
  if (influences_ == 0) return moves_.front() * own;
  glm::vec4 place(0);
  for (size_t i = vertex * influences_; i < (vertex + 1) * influences_; ++i) {
    if (part_->weights[i] != 0) place += moves_[part_->joints[i]] * own * part_->weights[i];
  }
  return place;
}

bool PartPoser::is_mirrored() const { return influences_ == 0 && glm::determinant(glm::mat3(moves_.front())) < 0; }

Shape posed_shape(const Model& model, int level, const Frames& frames) {
  Shape shape;
  for (const Part& part : model.parts) {
    if (part.level != level) continue;
    const PartPoser poser(model, part, frames);
    PlacedPart& placed = shape.emplace_back(PlacedPart{&part, Floats(part.positions.size()), {}, poser.is_mirrored()});
    for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
      const glm::vec3 place = poser.place_of(vertex);
      for (int axis = 0; axis < 3; ++axis) placed.positions[3 * vertex + axis] = place[axis];
    }
  }
  return shape;
}

std::vector<Shape> posed_levels(const Model& model, const Frames& frames) {
  std::vector<Shape> levels(static_cast<size_t>(level_count(model)));
  for (int level = 0; level < count_of(levels); ++level) levels[level] = posed_shape(model, level, frames);
  return levels;
}

}  // namespace bakewell
