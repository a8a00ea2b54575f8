#include "geometry/meshes/root_yaw.h"

#include <cmath>
#include "core/geometry.h"
#include "core/groups.h"
#include "geometry/meshes/animation.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {
namespace {

/// The top of the largest tree of joints, or of animated nodes where the file has no skin.
int find_root(const Model& model, const Animation& clip) {
  std::vector<int> bones;
  for (const Skin& skin : model.skins) append(bones, skin.joints);
  if (bones.empty()) {
    for (const Channel& channel : clip.channels) bones.push_back(channel.node);
  }
  sort_unique(bones);
  const auto tree_size = [&](int top) {
    return std::count_if(bones.begin(), bones.end(), [&](int bone) { return descends_from(model, bone, top); });
  };
  return *std::max_element(bones.begin(), bones.end(), [&](int a, int b) { return tree_size(a) < tree_size(b); });
}

bool turns(const Channel& channel, int node) {
  return channel.node == node && channel.target == Channel::Target::rotation;
}

glm::dquat world_rotation(const Model& model, const Animation& clip, int node, float time_s) {
  if (node < 0) return {1, 0, 0, 0};
  const auto channel =
      std::find_if(clip.channels.begin(), clip.channels.end(), [&](const Channel& item) { return turns(item, node); });
  const glm::dquat local =
      channel == clip.channels.end() ? Pose::of(model.nodes[node].local).rotation : rotation_at(*channel, time_s);
  return world_rotation(model, clip, model.nodes[node].parent, time_s) * local;
}

double twist_rad(const glm::dquat& turn) { return std::remainder(2 * std::atan2(turn.y, turn.w), 2 * pi); }

struct YawTrack {
  int root = 0;
  Floats times_s;
  std::vector<double> yaw_rad;
};

/// Times between which a channel is all but straight.
Floats times_to_sample(const Channel& channel) {
  constexpr float curved_step_s = 1.0F / 120;
  constexpr float most_steps_a_key = 1000;
  Floats times_s = channel.times_s;
  for (size_t key = 1; key < channel.times_s.size(); ++key) {
    const float start_s = channel.times_s[key - 1];
    const float end_s = channel.times_s[key];
    if (channel.interpolation == Channel::Interpolation::step) times_s.push_back(std::nextafter(end_s, start_s));
    if (channel.interpolation != Channel::Interpolation::cubic) continue;
    const auto steps = static_cast<int>(std::min(std::ceil((end_s - start_s) / curved_step_s), most_steps_a_key));
    for (int step = 1; step < steps; ++step)
      times_s.push_back(std::lerp(start_s, end_s, static_cast<float>(step) / static_cast<float>(steps)));
  }
  return times_s;
}

YawTrack track_yaw(const Model& model, const Animation& clip) {
  YawTrack track{find_root(model, clip)};
  for (const Channel& channel : clip.channels) {
    if (channel.target == Channel::Target::rotation && descends_from(model, track.root, channel.node))
      append(track.times_s, times_to_sample(channel));
  }
  if (track.times_s.empty()) track.times_s.push_back(0);
  sort_unique(track.times_s);
  // Small steps are added up, which counts whole turns and is not fooled when a somersault turns the root over.
  const auto rotation = [&](size_t key) { return world_rotation(model, clip, track.root, track.times_s[key]); };
  track.yaw_rad.push_back(0);
  const size_t last = track.times_s.size() - 1;
  for (size_t key = 1; key <= last; ++key)
    track.yaw_rad.push_back(track.yaw_rad.back() + twist_rad(rotation(key) * glm::inverse(rotation(key - 1))));
  // A root that wobbles makes that sum drift, so the last pose sets all but the whole turns, unless it is upside down.
  const glm::dquat net = rotation(last) * glm::inverse(rotation(0));
  const double drift_rad =
      square(net.y) + square(net.w) > 0.1 ? std::remainder(twist_rad(net) - track.yaw_rad.back(), 2 * pi) : 0;
  for (size_t key = 1; key <= last; ++key)
    track.yaw_rad[key] += drift_rad * static_cast<double>(key) / static_cast<double>(last);
  return track;
}

}  // namespace

RootTurn measure_root_yaw(const Model& model, const Animation& clip) {
  const YawTrack track = track_yaw(model, clip);
  return {model.nodes[track.root].name, degrees(track.yaw_rad.back())};
}

void strip_root_yaw(const Model& model, Animation& clip) {
  const YawTrack track = track_yaw(model, clip);
  Channel stripped{.node = track.root, .target = Channel::Target::rotation, .times_s = track.times_s};
  glm::dquat before(1, 0, 0, 0);
  for (size_t key = 0; key < track.times_s.size(); ++key) {
    const float time_s = track.times_s[key];
    glm::dquat local = glm::normalize(
        glm::inverse(world_rotation(model, clip, model.nodes[track.root].parent, time_s)) *
        glm::angleAxis(-track.yaw_rad[key], glm::dvec3(0, 1, 0)) * world_rotation(model, clip, track.root, time_s));
    before = local = glm::dot(local, before) < 0 ? -local : local;
    for (const double value : {local.x, local.y, local.z, local.w})
      stripped.values.push_back(static_cast<float>(value));
  }
  std::erase_if(clip.channels, [&](const Channel& channel) { return turns(channel, track.root); });
  clip.channels.push_back(std::move(stripped));
}

}  // namespace bakewell
