#pragma once

#include <string>
#include <vector>

#include "geometry/characters/anatomy.h"

namespace bakewell {

/// One moment of a clip, on a body.
struct Stance {
  std::string clip;
  double time_s = 0;
  std::vector<Transform> locals;  ///< For each of the body's nodes.
};

/// Finds the few moments of many clips that are most unlike each other and the bind pose.
class StancePicker {
 public:
  /// `body` must outlive it.
  explicit StancePicker(const Anatomy& body);

  /// `model` holds the nodes that the clip was made on.
  void add_clip(const std::string& name, const Model& model, const Animation& clip);

  /// By the farthest-point traversal of Gonzalez, 1985.
  std::vector<Stance> pick(size_t most) const;

 private:
  struct Moment {
    size_t clip = 0;
    double time_s = 0;
    std::vector<glm::quat> turns;  ///< For each of `bones_`.
  };

  std::vector<glm::quat> turns_in(const std::vector<Transform>& locals) const;
  float difference(const std::vector<glm::quat>& a, const std::vector<glm::quat>& b) const;

  const Skeleton& skeleton_;
  BoneIndex index_;
  std::vector<int> bones_;  ///< Those that carry skin, and have a parent to bend on.
  std::vector<float> weights_;
  std::vector<Animation> clips_;  ///< On the body's nodes.
  std::vector<Moment> moments_;
};

}  // namespace bakewell
