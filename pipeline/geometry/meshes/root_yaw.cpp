#include "geometry/meshes/root_yaw.h"

#include <cmath>
#include "core/geometry.h"
#include "core/groups.h"
#include "core/text.h"
#include "geometry/meshes/animation.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {
namespace {

// Hips sway, and a pose may end a little to one side. Less than this is no turn of the body.
constexpr double least_turn_of_hips_deg = 20;
constexpr double most_turn_of_still_root_deg = 0.5;

/// The joints, or the animated nodes where the file has no skin.
std::vector<int> bones_of(const Model& model, const Animation& clip) {
  std::vector<int> bones;
  for (const Skin& skin : model.skins) append(bones, skin.joints);
  if (bones.empty()) {
    for (const Channel& channel : clip.channels) bones.push_back(channel.node);
  }
  sort_unique(bones);
  return bones;
}

/// The top of the largest tree of those bones.
int top_of(const Model& model, const std::vector<int>& bones) {
  const auto tree_size = [&](int top) {
    return std::count_if(bones.begin(), bones.end(), [&](int bone) { return descends_from(model, bone, top); });
  };
  return *std::max_element(bones.begin(), bones.end(), [&](int a, int b) { return tree_size(a) < tree_size(b); });
}

bool is_hips(const ModelNode& node) {
  const std::string name = lower_case(node.name);
  return name.ends_with("hips") || name.ends_with("hip") || name.find("pelvis") != std::string::npos;
}

/// The bone under a root that carries the whole body, or -1. Beside it there may be only helpers, such as IK targets.
int hips_under(const Model& model, std::vector<int> bones, int root) {
  std::erase_if(bones, [&](int bone) { return bone == root || !descends_from(model, bone, root); });
  if (bones.empty()) return -1;
  const int top = top_of(model, bones);

  const bool carries_all =
      std::all_of(bones.begin(), bones.end(), [&](int bone) { return descends_from(model, bone, top); });
  return is_hips(model.nodes[top]) || carries_all ? top : -1;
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
  bool ends_upright = true;  ///< Within 45° of how it began, and so has not lain down or stood up.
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

YawTrack track_yaw_of(const Model& model, const Animation& clip, int bone) {
  YawTrack track{bone};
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
  track.ends_upright = square(net.y) + square(net.w) > square(std::cos(radians(45) / 2));
  const double drift_rad =
      square(net.y) + square(net.w) > 0.1 ? std::remainder(twist_rad(net) - track.yaw_rad.back(), 2 * pi) : 0;
  for (size_t key = 1; key <= last; ++key)
    track.yaw_rad[key] += drift_rad * static_cast<double>(key) / static_cast<double>(last);
  return track;
}

/// That of the root, or of the hips if they turn under a root that stands still.
YawTrack track_yaw(const Model& model, const Animation& clip) {
  // A rig may have a root for motion, then one for the centre of gravity, and then its hips.
  constexpr int most_still_bones = 2;
  const auto is_still = [](const YawTrack& track) {
    return std::all_of(track.yaw_rad.begin(), track.yaw_rad.end(),
                       [](double yaw) { return std::abs(degrees(yaw)) < most_turn_of_still_root_deg; });
  };
  const std::vector<int> bones = bones_of(model, clip);
  YawTrack of_root = track_yaw_of(model, clip, top_of(model, bones));
  YawTrack track = of_root;
  for (int depth = 0; depth < most_still_bones && is_still(track); ++depth) {
    // A twist above the hips is no turn of the body.
    const int hips = is_hips(model.nodes[track.root]) ? -1 : hips_under(model, bones, track.root);
    if (hips < 0) break;
    track = track_yaw_of(model, clip, hips);
    if (track.ends_upright && std::abs(degrees(track.yaw_rad.back())) >= least_turn_of_hips_deg) return track;
  }
  return of_root;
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
