#pragma once

#include <map>
#include <vector>
#include "formats/fbx/take.h"

namespace bakewell {

/// What an FBX node says of its transform, apart from what clips animate. Lengths are metres.
struct FbxNode {
  /// How its parent's scale reaches it.
  enum class Inheritance {
    along_own_axes,   ///< RrSs: the scales multiply, and the node does not shear.
    whole,            ///< RSrs, as in glTF.
    without_parents,  ///< Rrs, Maya's segment scale compensation.
  };

  const FbxObject* object = nullptr;
  int parent = -1;  ///< Among the FBX nodes.
  Inheritance inheritance = Inheritance::whole;
  int rotation_order = 0;
  glm::dquat pre_rotation{1, 0, 0, 0};
  glm::dquat post_rotation{1, 0, 0, 0};
  glm::dvec3 rotation_offset{0};
  glm::dvec3 rotation_pivot{0};
  glm::dvec3 scaling_offset{0};
  glm::dvec3 scaling_pivot{0};
  int number = -1;       ///< Among the model's nodes.
  int compensator = -1;  ///< A node above it that undoes an uneven scale, where glTF could not otherwise follow.
};

/// Parents first. Throws FormatError.
std::vector<FbxNode> read_fbx_nodes(const FbxScene& scene);

/// It moves a node's own mesh, and not its children.
glm::dmat4 geometric_transform(const FbxObject& object, double metres_a_unit);

/// Autodesk's transform formula for every node through one take, or at rest for an empty one.
class FbxRig {
 public:
  /// Both must outlive it.
  FbxRig(const std::vector<FbxNode>& nodes, const FbxTake& take, double metres_a_unit);

  /// A node's pose for glTF, and its compensator's. Without a compensator, `inner` is the whole of it.
  struct Poses {
    Pose outer;
    Pose inner;
  };
  Poses poses_at(int node, double time_s) const;

  /// Whether the take has keys on that node, or on a scale that it must undo.
  bool is_animated(int node) const;
  /// Those between which its pose changes smoothly.
  std::vector<double> key_times(int node) const;
  /// Whether one pose alone cannot give its transform at some time.
  bool needs_compensator(int node) const;

 private:
  /// A property at rest, and its curves if it has any.
  struct Animated {
    glm::dvec3 rest{0};
    const FbxTrack* track = nullptr;

    glm::dvec3 at(double time_s) const { return track == nullptr ? rest : track->at(time_s); }
  };

  struct Motion {
    Animated translation;
    Animated rotation_deg;
    Animated scale;
    std::vector<double> rotation_times_s;
  };

  bool compensates(int node) const;
  std::vector<const FbxTrack*> tracks_of(int node) const;
  glm::dquat rotation_at(int node, double time_s) const;
  glm::dvec3 inherited_scale(int node, double time_s) const;
  glm::dvec3 undone_scale(int node, double time_s) const;

  const std::vector<FbxNode>& nodes_;
  const FbxTake& take_;
  double metres_a_unit_;
  std::vector<Motion> motions_;
};

}  // namespace bakewell
