#include "formats/fbx/clips.h"

#include <algorithm>
#include "core/geometry.h"
#include "core/groups.h"
#include "geometry/meshes/curve_fitting.h"

namespace bakewell {
namespace {

// Errors add up along a limb, so each joint gets a tenth of the millimetre.
constexpr double joint_tolerance_m = 1e-4;
constexpr double tolerance_of_size = 3e-5;

using Target = Channel::Target;

std::vector<double> value_in(const Pose& pose, Target target) {
  if (target == Target::rotation) return {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
  const glm::dvec3& vector = target == Target::scale ? pose.scale : pose.translation;
  return {vector.x, vector.y, vector.z};
}

/// The most that the nodes above it stretch a length, as Blender's scale of 100 does.
double scale_above(const std::vector<FbxNode>& nodes, int node) {
  double scale = 1;
  for (int above = nodes[node].parent; above >= 0; above = nodes[above].parent) {
    const glm::dvec3 own = glm::abs(nodes[above].object->vector("Lcl Scaling", glm::dvec3(1)));
    scale *= std::max({own.x, own.y, own.z, 1e-3});
  }
  return scale;
}

void add_node_channels(const FbxRig& rig, const std::vector<FbxNode>& nodes, int node, double size_m,
                       Animation& animation) {
  const double tolerance_m = std::min(joint_tolerance_m, size_m * tolerance_of_size);
  const std::vector<double> times_s = rig.key_times(node);
  const auto add = [&](int number, Pose FbxRig::Poses::*which, Target target, double tolerance) {
    const auto sample = [&](double time_s) { return value_in(rig.poses_at(node, time_s).*which, target); };
    animation.channels.push_back(fit_channel(number, target, times_s, sample, tolerance));
  };
  const FbxNode& own = nodes[node];
  const double move_tolerance = tolerance_m / scale_above(nodes, node);
  const double turn_tolerance = std::max(tolerance_m / size_m, 1e-6);
  const double scale_tolerance =
      turn_tolerance * std::max(1.0, glm::length(own.object->vector("Lcl Scaling", glm::dvec3(1))) / 2);
  if (own.compensator >= 0) {
    add(own.compensator, &FbxRig::Poses::outer, Target::translation, move_tolerance);
    add(own.compensator, &FbxRig::Poses::outer, Target::scale, turn_tolerance);
  } else {
    add(own.number, &FbxRig::Poses::inner, Target::translation, move_tolerance);
  }
  add(own.number, &FbxRig::Poses::inner, Target::rotation, turn_tolerance);
  add(own.number, &FbxRig::Poses::inner, Target::scale, scale_tolerance);
}

void add_weight_channel(const FbxTake& take, int node, const std::vector<FbxMorphChannel>& sliders,
                        Animation& animation) {
  std::vector<const FbxTrack*> tracks;
  tracks.reserve(sliders.size());
  for (const FbxMorphChannel& slider : sliders) tracks.push_back(take.track(*slider.object, "DeformPercent"));
  if (std::all_of(tracks.begin(), tracks.end(), [](const FbxTrack* track) { return track == nullptr; })) return;
  const auto sample = [&](double time_s) {
    std::vector<double> weights;
    for (size_t i = 0; i < sliders.size(); ++i)
      append(weights,
             sliders[i].weights_at(tracks[i] != nullptr ? tracks[i]->at(time_s).x : sliders[i].rest_percent()));
    return weights;
  };
  constexpr double weight_tolerance = 1e-4;
  animation.channels.push_back(fit_channel(node, Target::weights, take.times_of(tracks), sample, weight_tolerance));
}

void note_other_tracks(const FbxTake& take, Animation& animation) {
  const auto is_of_morph = [](const auto& entry) { return entry.first.second == "DeformPercent"; };
  // Older files animate each morph a second time, on its mesh.
  const bool has_morphs = std::any_of(take.tracks.begin(), take.tracks.end(), is_of_morph);
  for (const auto& [target, track] : take.tracks) {
    const auto& [object, property] = target;
    const bool is_transform = property == "Lcl Translation" || property == "Lcl Rotation" || property == "Lcl Scaling";
    const bool is_kept = (object->kind() == "Model" && is_transform) || property == "DeformPercent" ||
                         (has_morphs && object->kind() == "Geometry");
    if (!is_kept && track.differs_from_rest)
      animation.losses.push_back(
          loss_of_animated("other properties", property + (object->name.empty() ? "" : " of " + object->name)));
  }
}

}  // namespace

Animation convert_take(const FbxTake& take, const std::vector<FbxNode>& nodes, const FbxMorphs& morphs,
                       double metres_a_unit, double size_m) {
  Animation animation{.name = take.name, .losses = take.losses};
  const FbxRig rig(nodes, take, metres_a_unit);
  for (int node = 0; node < count_of(nodes); ++node) {
    if (rig.is_animated(node)) add_node_channels(rig, nodes, node, size_m, animation);
  }
  for (const auto& [node, sliders] : morphs) add_weight_channel(take, node, sliders, animation);
  note_other_tracks(take, animation);
  // Tracks are kept by address, which differs from run to run.
  sort_unique(animation.losses);
  return animation;
}

}  // namespace bakewell
