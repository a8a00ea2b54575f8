#include "geometry/characters/poses.h"

#include <algorithm>
#include <cmath>

#include "core/groups.h"
#include "geometry/meshes/animation.h"

namespace bakewell {
namespace {

constexpr size_t most_moments_a_clip = 16;
// Moments that differ by less are one pose. It is a turn of about 2° in a bone that carries all the skin.
constexpr float least_difference = 1e-4F;

/// Its keys, which are its extremes, or as many of them as may be had.
Floats moments_of(const Animation& clip) {
  Floats keys_s;
  for (const Channel& channel : clip.channels) append(keys_s, channel.times_s);
  sort_unique(keys_s);
  if (keys_s.size() <= most_moments_a_clip) return keys_s;
  Floats some_s;
  for (size_t i = 0; i < most_moments_a_clip; ++i)
    some_s.push_back(keys_s[i * (keys_s.size() - 1) / (most_moments_a_clip - 1)]);
  return some_s;
}

}  // namespace

StancePicker::StancePicker(const Anatomy& body) : skeleton_(body.skeleton), index_(skeleton_) {
  const Coverage coverage = body.coverage();
  const double area_m2 = coverage.area_m2();
  for (const auto& [bone, surface] : coverage.by_bone) {
    if (bone_above(skeleton_, bone) < 0) continue;
    bones_.push_back(bone);
    // By the root, so that a forearm counts beside the chest.
    weights_.push_back(static_cast<float>(std::sqrt(surface.area_m2 / area_m2)));
  }
}

std::vector<glm::quat> StancePicker::turns_in(const std::vector<Transform>& locals) const {
  std::vector<glm::quat> turns;
  turns.reserve(bones_.size());
  for (const int bone : bones_) turns.emplace_back(Pose::of(locals[bone]).rotation);
  return turns;
}

float StancePicker::difference(const std::vector<glm::quat>& a, const std::vector<glm::quat>& b) const {
  float sum = 0;
  for (size_t i = 0; i < bones_.size(); ++i) sum += weights_[i] * (1 - std::abs(glm::dot(a[i], b[i])));
  return sum;
}

void StancePicker::add_clip(const std::string& name, const Model& model, const Animation& clip) {
  Animation& own = clips_.emplace_back(Animation{name});
  Animation turns;
  for (const Channel& channel : clip.channels) {
    const int twin = index_.find(model.nodes[channel.node].name);
    if (twin < 0 || channel.target == Channel::Target::weights) continue;
    own.channels.emplace_back(channel).node = twin;
    if (channel.target == Channel::Target::rotation && contains(bones_, twin))
      turns.channels.push_back(own.channels.back());
  }
  std::vector<Transform> locals = rest_locals(skeleton_);
  for (const float time_s : moments_of(turns)) {
    play(turns, time_s, locals);
    moments_.push_back({clips_.size() - 1, time_s, turns_in(locals)});
  }
}

std::vector<Stance> StancePicker::pick(size_t most) const {
  std::vector<glm::quat> bound;
  for (const int bone : bones_) {
    const Bone& own = skeleton_[bone];
    bound.emplace_back(Pose::of(glm::inverse(to_glm(skeleton_[own.parent].bind)) * to_glm(own.bind)).rotation);
  }
  Floats gaps;
  for (const Moment& moment : moments_) gaps.push_back(difference(moment.turns, bound));
  std::vector<Stance> stances;
  while (stances.size() < most && !gaps.empty()) {
    const auto farthest = std::max_element(gaps.begin(), gaps.end());
    if (!(*farthest > least_difference)) break;
    const Moment& moment = moments_[farthest - gaps.begin()];
    stances.push_back({clips_[moment.clip].name, moment.time_s, rest_locals(skeleton_)});
    play(clips_[moment.clip], moment.time_s, stances.back().locals);
    for (size_t i = 0; i < gaps.size(); ++i) gaps[i] = std::min(gaps[i], difference(moments_[i].turns, moment.turns));
  }
  return stances;
}

}  // namespace bakewell
