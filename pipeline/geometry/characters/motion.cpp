#include "geometry/characters/motion.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/geometry.h"
#include "core/groups.h"
#include "geometry/meshes/animation.h"
#include "geometry/meshes/authored.h"

namespace bakewell {
namespace {

// Exporters bake every bone, and a still one then differs from key to key by rounding.
constexpr double same_value = 1e-4;
constexpr double most_stretch = 0.05;
constexpr double least_travel_m = 0.001;
// A rig may have a root for motion, then one for the centre of gravity, and then its hips.
constexpr int most_roots = 3;

bool varies(const Channel& channel) {
  const size_t key_size = channel.values.size() / channel.times_s.size();
  double largest = 1;
  for (size_t k = 0; k < key_size; ++k) largest = std::max<double>(largest, std::abs(channel.values[k]));
  for (size_t i = key_size; i < channel.values.size(); ++i) {
    if (std::abs(channel.values[i] - channel.values[i % key_size]) > same_value * largest) return true;
  }
  return false;
}

bool slides(const Channel& channel) {
  const auto offset_at = [&](double time_s) {
    const std::vector<double> value = value_at(channel, time_s);
    return glm::dvec3(value[0], value[1], value[2]);
  };
  const glm::dvec3 first = offset_at(0);
  return std::any_of(channel.times_s.begin(), channel.times_s.end(), [&](float time_s) {
    return glm::distance(offset_at(time_s), first) > most_stretch * glm::length(first);
  });
}

bool is_same_transform(const Transform& one, const Transform& other) {
  const Pose a = Pose::of(one);
  const Pose b = Pose::of(other);
  return glm::distance(a.translation, b.translation) <= same_value * std::max(1.0, glm::length(b.translation)) &&
         glm::distance(a.scale, b.scale) <= same_value * glm::length(b.scale) &&
         angle_between_deg(a.rotation, b.rotation) < 0.1;
}

std::vector<Track> tracks_of(const Model& model, const Animation& clip, const std::vector<Transform>& first) {
  std::map<int, Track> by_node;
  for (const Channel& channel : clip.channels) {
    if (channel.target == Channel::Target::weights) continue;
    Track& track = by_node.try_emplace(channel.node, Track{channel.node, first[channel.node]}).first->second;
    const Track::Use use = varies(channel) ? Track::Use::varying : Track::Use::constant;
    if (channel.target == Channel::Target::translation) {
      track.translation = use;
      track.slides = use == Track::Use::varying && slides(channel);
    }
    if (channel.target == Channel::Target::rotation) track.rotation = use;
    if (channel.target == Channel::Target::scale) track.scale = use;
    track.leaves_rest = track.leaves_rest || use == Track::Use::varying;
  }
  std::vector<Track> tracks;
  for (auto& [node, track] : by_node) {
    track.leaves_rest = track.leaves_rest || !is_same_transform(track.first, model.nodes[node].local);
    tracks.push_back(track);
  }
  return tracks;
}

/// From the median step between keys, as an exporter may drop the keys of a still stretch.
double rate_hz_of(const Animation& clip) {
  if (std::none_of(clip.channels.begin(), clip.channels.end(), varies)) return 0;
  const auto densest =
      std::max_element(clip.channels.begin(), clip.channels.end(),
                       [](const Channel& a, const Channel& b) { return a.times_s.size() < b.times_s.size(); });
  const Floats& times_s = densest->times_s;
  std::vector<double> steps_s;
  for (size_t key = 1; key < times_s.size(); ++key) steps_s.push_back(double{times_s[key]} - times_s[key - 1]);

  std::sort(steps_s.begin(), steps_s.end());
  return round_to(1 / steps_s[steps_s.size() / 2], 100);
}

/// The bones, or the animated nodes where the file has no bones.
std::vector<int> moving_nodes(const Skeleton& skeleton, const std::vector<Track>& tracks) {
  std::vector<int> nodes;
  for (int node = 0; node < count_of(skeleton); ++node) {
    if (skeleton[node].is_bone) nodes.push_back(node);
  }
  if (!nodes.empty()) return nodes;
  for (const Track& track : tracks) nodes.push_back(track.node);
  return nodes;
}

/// The top of the largest tree of those nodes, and then the largest branch of each in turn.
std::vector<int> trunk_of(const Skeleton& skeleton, std::vector<int> nodes) {
  std::vector<size_t> carried(skeleton.size());
  for (const int node : nodes) ++carried[node];
  for (int node = count_of(skeleton) - 1; node >= 0; --node) {
    if (skeleton[node].parent >= 0) carried[skeleton[node].parent] += carried[node];
  }
  std::stable_sort(nodes.begin(), nodes.end(), [&](int a, int b) { return carried[a] > carried[b]; });
  std::vector<int> trunk;
  for (size_t i = 0; i < std::min<size_t>(nodes.size(), most_roots); ++i) {
    // A limb that swings is no travel of the body.
    if (i == 0 || 2 * carried[nodes[i]] > carried[nodes.front()]) trunk.push_back(nodes[i]);
  }
  return trunk;
}

void measure_loop(const ClipRig& rig, const Frames& start, const Frames& end, Motion& motion) {
  const std::vector<int> nodes = moving_nodes(rig.skeleton, rig.tracks);
  const auto on_ground = [](const glm::dmat4& frame) { return glm::dvec3(frame[3].x, 0, frame[3].z); };
  glm::dvec3 from(0);
  glm::dvec3 to(0);
  for (const int root : trunk_of(rig.skeleton, nodes)) {
    from = on_ground(start[root]);
    to = on_ground(end[root]);
    if (glm::distance(from, to) >= least_travel_m) break;
  }
  motion.root_motion_m = round_to(glm::distance(from, to), 1e4);
  const glm::dquat unturn = glm::angleAxis(radians(-motion.turn.yaw_deg), glm::dvec3(0, 1, 0));
  for (const int node : nodes) {
    const Pose first = Pose::of(start[node]);
    const Pose last = Pose::of(end[node]);
    // A root that stays behind while the hips travel is no part of the loop.
    if (start[node] == end[node]) continue;
    const double gap_m = glm::distance(first.translation - from, unturn * (last.translation - to));
    motion.loop_gap_m = std::max(motion.loop_gap_m, round_to(gap_m, 1e4));
    const double turn_deg = angle_between_deg(first.rotation, unturn * last.rotation);
    motion.loop_turn_deg = std::max(motion.loop_turn_deg, round_to(turn_deg, 10));
  }
}

}  // namespace

ClipRig rig_of(const Model& model, const Animation& clip) {
  ClipRig rig{skeleton_of(model)};
  std::vector<Transform> first = rest_locals(rig.skeleton);
  play(clip, 0, first);
  rig.tracks = tracks_of(model, clip, first);
  return rig;
}

Motion motion_of(const Model& model, const Animation& clip) {
  if (clip.channels.empty()) return {.name = clip.name};
  const ClipRig rig = rig_of(model, clip);
  const Skeleton& skeleton = rig.skeleton;

  const double duration_s = duration_s_of(clip);
  Motion motion{measure_root_yaw(model, clip), clip.name, round_to(duration_s, 1e4), rate_hz_of(clip)};
  std::vector<Transform> locals = rest_locals(skeleton);
  play(clip, 0, locals);
  for (const Track& track : rig.tracks) motion.bones.push_back(skeleton[track.node].name);
  const Frames start = frames_of(skeleton, locals);
  play(clip, duration_s, locals);
  measure_loop(rig, start, frames_of(skeleton, locals), motion);
  for (const Channel& channel : clip.channels) {
    if (channel.target == Channel::Target::weights) motion.morphing_nodes.push_back(base_name(model, channel.node));
  }
  sort_unique(motion.morphing_nodes);
  return motion;
}

}  // namespace bakewell
