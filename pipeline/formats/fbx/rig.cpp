#include "formats/fbx/rig.h"

#include <algorithm>
#include <array>
#include <cmath>
#include "core/errors.h"
#include "core/geometry.h"

namespace bakewell {
namespace {

constexpr int most_node_depth = 1000;
// Keys this close were baked, one a frame. Their angles may flip from one to the next, so the short way is taken.
constexpr double longest_frame_s = 1.0 / 19;
constexpr double most_hidden_shear = 1e-4;

glm::dquat euler_rotation(const glm::dvec3& angles_deg, int order = 0) {
  // The axis that turns first comes first.
  constexpr std::array<std::array<int, 3>, 6> orders{
      {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
  glm::dquat rotation(1, 0, 0, 0);
  for (const int axis : orders[order])
    rotation = glm::angleAxis(radians(angles_deg[axis]), glm::dmat3(1)[axis]) * rotation;
  return rotation;
}

FbxNode node_of(const FbxObject& object, int parent, double metres_a_unit) {
  FbxNode node{.object = &object,
               .parent = parent,
               .rotation_offset = object.vector("RotationOffset") * metres_a_unit,
               .rotation_pivot = object.vector("RotationPivot") * metres_a_unit,
               .scaling_offset = object.vector("ScalingOffset") * metres_a_unit,
               .scaling_pivot = object.vector("ScalingPivot") * metres_a_unit};
  const double inheritance = object.number("InheritType", 1);
  if (inheritance == 0) node.inheritance = FbxNode::Inheritance::along_own_axes;
  if (inheritance == 2) node.inheritance = FbxNode::Inheritance::without_parents;
  if (object.number("RotationActive", 1) == 0 || object.number("RotationSpaceForLimitOnly", 0) != 0) return node;
  const double order = object.number("RotationOrder", 0);
  node.rotation_order = order >= 0 && order < 6 ? static_cast<int>(order) : 0;
  node.pre_rotation = euler_rotation(object.vector("PreRotation"));
  node.post_rotation = euler_rotation(object.vector("PostRotation"));
  return node;
}

void add_children(const FbxObject& object, int parent, int depth, double metres_a_unit, std::vector<FbxNode>& nodes) {
  if (depth > most_node_depth) throw FormatError("its nodes are nested over 1000 deep");
  for (const FbxObject* child : object.children_of("Model")) {
    if (child->is_kept) continue;
    child->is_kept = true;
    nodes.push_back(node_of(*child, parent, metres_a_unit));
    add_children(*child, count_of(nodes) - 1, depth + 1, metres_a_unit, nodes);
  }
}

/// A scale along a parent's axes, as its turned child sees it. What is off the diagonal is shear.
glm::dmat3 seen_from(const glm::dquat& rotation, const glm::dvec3& scale) {
  const glm::dmat3 turn = glm::mat3_cast(rotation);
  return glm::transpose(turn) * glm::dmat3(Pose{.scale = scale}.matrix()) * turn;
}

}  // namespace

std::vector<FbxNode> read_fbx_nodes(const FbxScene& scene) {
  std::vector<FbxNode> nodes;
  add_children(scene.root(), -1, 0, scene.metres_a_unit(), nodes);
  return nodes;
}

glm::dmat4 geometric_transform(const FbxObject& object, double metres_a_unit) {
  return Pose{object.vector("GeometricTranslation") * metres_a_unit, euler_rotation(object.vector("GeometricRotation")),
              object.vector("GeometricScaling", glm::dvec3(1))}
      .matrix();
}

FbxRig::FbxRig(const std::vector<FbxNode>& nodes, const FbxTake& take, double metres_a_unit)
    : nodes_(nodes), take_(take), metres_a_unit_(metres_a_unit) {
  for (const FbxNode& node : nodes) {
    const auto animated = [&](const char* property, double usual) {
      return Animated{node.object->vector(property, glm::dvec3(usual)), take.track(*node.object, property)};
    };
    Motion motion{animated("Lcl Translation", 0), animated("Lcl Rotation", 0), animated("Lcl Scaling", 1)};
    if (motion.rotation_deg.track != nullptr) motion.rotation_times_s = take.times_of({motion.rotation_deg.track});
    motions_.push_back(std::move(motion));
  }
}

bool FbxRig::compensates(int node) const {
  return nodes_[node].parent >= 0 && nodes_[node].inheritance != FbxNode::Inheritance::whole;
}

glm::dquat FbxRig::rotation_at(int node, double time_s) const {
  const FbxNode& own = nodes_[node];
  const Motion& motion = motions_[node];
  const auto on_curves = [&](double at_s) { return euler_rotation(motion.rotation_deg.at(at_s), own.rotation_order); };
  const std::vector<double>& times = motion.rotation_times_s;
  const auto next = std::upper_bound(times.begin(), times.end(), time_s);
  const bool is_between_keys = next != times.begin() && next != times.end() && time_s > next[-1];
  const glm::dquat turn =
      is_between_keys && *next - next[-1] <= longest_frame_s
          ? glm::slerp(on_curves(next[-1]), on_curves(*next), (time_s - next[-1]) / (*next - next[-1]))
          : on_curves(time_s);
  return glm::normalize(own.pre_rotation * turn * glm::conjugate(own.post_rotation));
}

/// What multiplies a node's own scale, once its parent's has been undone.
glm::dvec3 FbxRig::inherited_scale(int node, double time_s) const {
  glm::dvec3 scale(1);
  for (; compensates(node); node = nodes_[node].parent) {
    if (nodes_[node].inheritance == FbxNode::Inheritance::along_own_axes)
      scale *= motions_[nodes_[node].parent].scale.at(time_s);
  }
  return scale;
}

/// What undoes its parent's scale, which glTF would apply in full.
glm::dvec3 FbxRig::undone_scale(int node, double time_s) const {
  if (!compensates(node)) return glm::dvec3(1);
  const int parent = nodes_[node].parent;
  glm::dvec3 scale = motions_[parent].scale.at(time_s) * inherited_scale(parent, time_s);
  for (int axis = 0; axis < 3; ++axis) scale[axis] = std::abs(scale[axis]) > 1e-9 ? 1 / scale[axis] : 1;
  return scale;
}

FbxRig::Poses FbxRig::poses_at(int node, double time_s) const {
  const FbxNode& own = nodes_[node];
  const glm::dquat rotation = rotation_at(node, time_s);
  const glm::dvec3 scale = motions_[node].scale.at(time_s);
  // T · Roff · Rp · Rpre · R · Rpost⁻¹ · Rp⁻¹ · Soff · Sp · S · Sp⁻¹, gathered into one move, turn and scale.
  const glm::dvec3 before_turning =
      own.scaling_offset + own.scaling_pivot - scale * own.scaling_pivot - own.rotation_pivot;
  const glm::dvec3 translation = motions_[node].translation.at(time_s) * metres_a_unit_ + own.rotation_offset +
                                 own.rotation_pivot + rotation * before_turning;
  if (!compensates(node)) return {.inner = {translation, rotation, scale}};
  const glm::dvec3 undone = undone_scale(node, time_s);
  const glm::dvec3 whole_scale = scale * inherited_scale(node, time_s);
  if (own.compensator >= 0)
    return {{.translation = translation, .scale = undone}, {.rotation = rotation, .scale = whole_scale}};
  const glm::dmat3 seen = seen_from(rotation, undone);
  return {.inner = {translation, rotation, whole_scale * glm::dvec3(seen[0][0], seen[1][1], seen[2][2])}};
}

std::vector<const FbxTrack*> FbxRig::tracks_of(int node) const {
  const Motion& motion = motions_[node];
  std::vector<const FbxTrack*> tracks{motion.translation.track, motion.rotation_deg.track, motion.scale.track};
  for (; compensates(node); node = nodes_[node].parent) {
    const FbxTrack* above = motions_[nodes_[node].parent].scale.track;
    if (above != nullptr && above->differs_from_rest) tracks.push_back(above);
  }
  std::erase(tracks, nullptr);
  return tracks;
}

bool FbxRig::is_animated(int node) const { return !tracks_of(node).empty(); }

std::vector<double> FbxRig::key_times(int node) const { return take_.times_of(tracks_of(node)); }

bool FbxRig::needs_compensator(int node) const {
  if (!compensates(node)) return false;
  const auto shears_at = [&](double time_s) {
    const glm::dvec3 undone = undone_scale(node, time_s);
    if (undone.x == undone.y && undone.y == undone.z) return false;
    const glm::dmat3 seen = seen_from(rotation_at(node, time_s), undone);
    const double shear = std::max({std::abs(seen[0][1]), std::abs(seen[0][2]), std::abs(seen[1][2])});
    return shear > most_hidden_shear * std::min({std::abs(undone.x), std::abs(undone.y), std::abs(undone.z)});
  };
  const std::vector<double> times = key_times(node);
  for (size_t key = 0; key < times.size(); ++key) {
    // Off the middle, where a half turn would hide it.
    if (shears_at(times[key]) || (key > 0 && shears_at(std::lerp(times[key - 1], times[key], 0.37)))) return true;
  }
  return false;
}

}  // namespace bakewell
