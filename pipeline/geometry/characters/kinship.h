#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "geometry/characters/anatomy.h"

namespace bakewell {

inline constexpr double same_joint_m = 0.001;

/// A rigged mesh, with what casting asks of it again and again.
struct Actor {
  /// `anatomy` must outlive it.
  Actor(const Anatomy& anatomy, const std::string& file_name);

  /// Its bone for one of another's nodes, or -1. Their names may differ in case or namespace, which is a fault to
  /// report.
  int twin_of(const Actor& other, int node) const;
  /// Of its surface.
  double share_on(int bone) const;

  /// Where a node lies on the bone above it.
  struct Joint {
    std::string loose_name;
    bool has_default_name = false;
    int parent = -1;
    glm::dvec3 offset;  ///< In that parent's space.
    double parent_scale = 1;
  };

  const Skeleton& skeleton;
  std::vector<Joint> joints;
  std::unordered_map<std::string, int> bones_by_loose_name;
  std::vector<int> needed;  ///< The nodes that carry it, and those above them.
  Coverage coverage;
  Coverage undressed;  ///< Less the pieces that are worn over the rest.
  double area_m2 = 0;
  bool spans = false;
  bool is_body = false;
  bool has_bones = false;  ///< Else it hangs on plain nodes.
  bool has_clips = false;
  bool has_torso = false;
  bool is_named_garment = false;
  bool has_own_names = false;  ///< Some bone's name is not a modelling program's default.
};

/// How one mesh's bones agree with a body's.
struct Kinship {
  double share_bound = 0;        ///< Of its surface, on bones that the body has.
  double share_named_alike = 0;  ///< The same, of those whose names are the very same.
  double misfit_m = 0;           ///< The most by which a joint lies elsewhere on its parent.
  double farthest_joint_m = 0;   ///< From where the body has it, in the bind pose.
  bool has_other_parents = false;

  bool is_exact() const { return share_named_alike > 0.999 && misfit_m <= same_joint_m; }
};

/// Nothing if the mesh is not meant for the body's skeleton. One that is may still be wrong on it.
std::optional<Kinship> kinship_of(const Actor& mesh, const Actor& body);

}  // namespace bakewell
