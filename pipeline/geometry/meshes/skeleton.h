#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "geometry/meshes/shape.h"

namespace bakewell {

struct Bone {
  std::string name;
  int parent = -1;
  bool is_joint = false;          ///< The skin of some part lists it, so its bind pose is known.
  Matrix bind = identity_matrix;  ///< In the model's space. One that is no joint keeps its place on its parent.
  Transform rest;                 ///< On its parent, as the file was saved, which may be in any pose.
  bool is_bone = false;           ///< A joint, or a bone that this model puts no weight on.
};

/// One for each node of a model, parents first.
using Skeleton = std::vector<Bone>;

Skeleton skeleton_of(const Model& model);

/// Whether a model has bones, or a part under a node that may stand for one.
bool may_be_rigged(const Model& model);

/// The nearest above `node` that is a bone, or -1.
int bone_above(const Skeleton& skeleton, int node);

/// Finds nodes by name. Of several with one name, a joint is taken first, and then a bone.
class BoneIndex {
 public:
  /// `skeleton` must outlive it.
  explicit BoneIndex(const Skeleton& skeleton);

  /// -1 if there is none.
  int find(std::string_view name) const;

 private:
  std::unordered_map<std::string_view, int> by_name_;
};

/// A matrix for each node, from its own space to the model's.
using Frames = std::vector<glm::dmat4>;

Frames bind_frames(const Skeleton& skeleton);
std::vector<Transform> rest_locals(const Skeleton& skeleton);
/// `locals` has a transform for each node.
Frames frames_of(const Skeleton& skeleton, const std::vector<Transform>& locals);

/// The cube root of what a matrix does to a volume.
double scale_of(const glm::dmat4& matrix);
/// The angle between two rotations.
double angle_between_deg(const glm::dquat& a, const glm::dquat& b);

/// Moves the vertices of one part with its model's nodes, by linear blend skinning.
class PartPoser {
 public:
  /// `part` must outlive it.
  PartPoser(const Model& model, const Part& part, const Frames& frames);

  glm::vec3 place_of(size_t vertex) const;
  bool is_mirrored() const;

 private:
  const Part* part_;
  size_t influences_ = 0;
  std::vector<glm::mat4> moves_;  ///< For each joint of its skin, or one for a rigid part.
};

/// One level of a model whose nodes are at `frames`. It has no normals and no morphs.
Shape posed_shape(const Model& model, int level, const Frames& frames);
/// The same, of each of its levels.
std::vector<Shape> posed_levels(const Model& model, const Frames& frames);

}  // namespace bakewell
