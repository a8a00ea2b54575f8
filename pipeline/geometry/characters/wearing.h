#pragma once

#include <string>
#include <vector>

#include "geometry/characters/garment.h"

namespace bakewell {

/// Puts a model's nodes on the bones of the same names in another skeleton, as an engine does with an outfit.
class Wearing {
 public:
  /// `own` is the model's, and must outlive it.
  Wearing(const Model& model, const Skeleton& own, const Skeleton& other);

  /// The other's bone for one of the model's nodes, or -1.
  int twin_of(int node) const { return twins_[node]; }
  /// A node that has no twin keeps its place on its parent.
  Frames frames_on(const Frames& others) const;

  /// The node that moves a rigid part: the nearest that is a bone in either skeleton, or -1.
  int carrier_of(const Part& part) const;

 private:
  const Skeleton& own_;
  std::vector<int> twins_;
  Frames locals_;  ///< In the bind pose, of the nodes that have no twin.
};

/// A bone that takes an outfit's vertices elsewhere on the body than they were made.
struct MovedBone {
  std::string name;
  double drift_m = 0;  ///< The farthest that a vertex goes, of those that it moves most.
  double gap_m = 0;    ///< From its joint in the outfit to the body's.
  double turn_deg = 0;
  double scale = 1;   ///< Of the body's bone to the outfit's.
  double tear_m = 0;  ///< By which it and its parent pull the cloth apart at their joint.
};

inline constexpr double usual_drift_m = 0.001;
inline constexpr double usual_turn_deg = 0.1;

/// What a body's bones do to an outfit.
struct Binding {
  bool is_attached = false;  ///< Some of it is skinned, or hangs on a bone.
  Names absent_carriers;     ///< The bones that its rigid parts hang on, and that the body lacks.
  std::vector<MovedBone> moved;
  /// The moves bring it on to the body, as when it was bound in another pose.
  bool lands_on_body = false;
  double made_size_m = 0;
  double worn_size_m = 0;

  /// Those that move it by more than `most_m`, and by more than a turn of `most_deg` would. None if it lands whole.
  std::vector<MovedBone> faults(double most_m, double most_deg) const;
};

/// `skin` is the body's level 0 in its bind pose.
Binding measure_binding(const Garment& garment, const Skeleton& body, const Bvh& skin);

/// Whether a model is skinned, or hangs on one of a body's bones.
bool is_worn_on(const Model& outfit, const Model& body);

/// A body's levels, posed as the outfit was bound, so that the two can be compared in the outfit's own space.
std::vector<Shape> body_posed_for(const Model& body, const Model& outfit);

}  // namespace bakewell
