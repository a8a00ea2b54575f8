#include "geometry/characters/kinship.h"

#include <algorithm>

#include "core/groups.h"
#include "geometry/characters/piece_names.h"

namespace bakewell {
namespace {

// Of a garment's surface, what must lie on bones that a body has for it to be meant for that body.
constexpr double least_share_bound = 0.5;

Actor::Joint joint_of(const Skeleton& skeleton, int node) {
  const Bone& bone = skeleton[node];
  Actor::Joint joint{loose_bone_name(bone.name), is_default_bone_name(bone.name), bone_above(skeleton, node),
                     Pose::of(bone.rest).translation};
  if (joint.parent < 0) {
    if (!bone.is_bone) joint.parent = bone.parent;
    return joint;
  }
  const glm::dmat4 parent = to_glm(skeleton[joint.parent].bind);
  joint.offset = glm::inverse(parent) * to_glm(bone.bind)[3];
  joint.parent_scale = scale_of(parent);
  return joint;
}

void read_names(const Anatomy& anatomy, const std::string& file_name, Actor& actor) {
  Names parts{body_part_named(file_name)};
  for (const MeshPiece& piece : anatomy.pieces) parts.push_back(body_part_named(piece.name));
  actor.has_torso = contains(parts, "torso");
  const auto is_garment = [](const MeshPiece& piece) { return is_named_as_garment(piece.name); };
  actor.is_named_garment =
      !actor.has_torso && !contains(parts, "head") &&
      (is_named_as_garment(file_name) || std::all_of(anatomy.pieces.begin(), anatomy.pieces.end(), is_garment));
}

bool shares_a_name_of_its_own(const Actor& mesh, const Actor& body) {
  for (int node = 0; node < count_of(mesh.skeleton); ++node) {
    if (mesh.skeleton[node].is_bone && !mesh.joints[node].has_default_name && body.twin_of(mesh, node) >= 0)
      return true;
  }
  return false;
}

}  // namespace

Actor::Actor(const Anatomy& anatomy, const std::string& file_name)
    : skeleton(anatomy.skeleton),
      coverage(anatomy.coverage()),
      area_m2(coverage.area_m2()),
      spans(spans_skeleton(coverage, skeleton)),
      has_clips(anatomy.has_clips) {
  read_names(anatomy, file_name, *this);
  const Names garments = garment_pieces(anatomy);
  for (const MeshPiece& piece : anatomy.pieces) {
    if (!std::binary_search(garments.begin(), garments.end(), piece.name)) undressed.add(piece.coverage);
  }
  std::vector<bool> is_needed(skeleton.size());
  for (const auto& [bone, surface] : coverage.by_bone) {
    has_bones = has_bones || skeleton[bone].is_bone;
    for (int node = bone; node >= 0 && !is_needed[node]; node = skeleton[node].parent) is_needed[node] = true;
  }
  for (int node = 0; node < count_of(skeleton); ++node) {
    if (is_needed[node]) needed.push_back(node);
    const Joint& joint = joints.emplace_back(joint_of(skeleton, node));
    if (!skeleton[node].is_bone) continue;
    bones_by_loose_name.try_emplace(joint.loose_name, node);
    has_own_names = has_own_names || !joint.has_default_name;
  }
}

int Actor::twin_of(const Actor& other, int node) const {
  const auto found = node < 0 ? bones_by_loose_name.end() : bones_by_loose_name.find(other.joints[node].loose_name);
  return found == bones_by_loose_name.end() ? -1 : found->second;
}

double Actor::share_on(int bone) const {
  const auto found = coverage.by_bone.find(bone);
  return found == coverage.by_bone.end() ? 0 : found->second.area_m2 / area_m2;
}

std::optional<Kinship> kinship_of(const Actor& mesh, const Actor& body) {
  if (!body.coverage.is_skinned) return std::nullopt;
  Kinship kinship;
  bool has_a_joint_to_compare = false;
  bool hangs_under_a_bone = false;
  for (const int node : mesh.needed) {
    const Actor::Joint& own = mesh.joints[node];
    const int twin = body.twin_of(mesh, node);
    const int parents_twin = body.twin_of(mesh, own.parent);
    if (twin < 0) {
      hangs_under_a_bone = hangs_under_a_bone || (parents_twin >= 0 && !mesh.joints[own.parent].has_default_name);
      continue;
    }
    kinship.share_bound += mesh.share_on(node);
    if (mesh.skeleton[node].name == body.skeleton[twin].name) kinship.share_named_alike += mesh.share_on(node);
    const double apart_m = glm::distance(to_glm(mesh.skeleton[node].bind)[3], to_glm(body.skeleton[twin].bind)[3]);
    kinship.farthest_joint_m = std::max(kinship.farthest_joint_m, apart_m);
    if (parents_twin < 0) continue;
    const Actor::Joint& theirs = body.joints[twin];
    if (parents_twin != theirs.parent) {
      kinship.has_other_parents = true;
      continue;
    }
    has_a_joint_to_compare = true;
    kinship.misfit_m = std::max(kinship.misfit_m, glm::distance(own.offset, theirs.offset) * theirs.parent_scale);
  }
  const bool is_bound = kinship.share_bound >= least_share_bound || (!mesh.spans && hangs_under_a_bone);
  if (!is_bound) return std::nullopt;
  // Names that any rig or any prop may have count only where the joints agree too.
  const bool is_sure = mesh.has_bones && (mesh.is_named_garment || shares_a_name_of_its_own(mesh, body));
  return is_sure || (kinship.is_exact() && has_a_joint_to_compare) ? std::optional(kinship) : std::nullopt;
}

}  // namespace bakewell
