#include "geometry/characters/clip_fit.h"

#include <algorithm>
#include <cmath>

#include "core/geometry.h"
#include "core/groups.h"

namespace bakewell {
namespace {

// Of the skeleton's diagonal. Nobody sees a bone that is out by less.
constexpr double least_length_that_shows = 0.01;
constexpr double most_turn_of_a_stretch_deg = 0.5;
// Of the skin. A root with a few stray weights is no limb.
constexpr double least_share_on_a_bone = 0.002;
constexpr double least_share_agreeing = 0.8;

double median_or(std::vector<double> values, double none) {
  if (values.empty()) return none;
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

double common_scale(const std::vector<double>& scales) {
  const double median = median_or(scales, 1);
  const auto agreeing = std::count_if(scales.begin(), scales.end(), [&](double scale) {
    return std::abs(scale - median) <= usual_limb_tolerance * median;
  });
  return static_cast<double>(agreeing) >= least_share_agreeing * static_cast<double>(scales.size()) ? median : 1;
}

double diagonal_m_of(const Skeleton& skeleton) {
  Bounds bounds{glm::dvec3(infinity), glm::dvec3(-infinity)};
  for (const Bone& bone : skeleton) {
    if (!bone.is_joint) continue;
    const glm::dvec3 joint(to_glm(bone.bind)[3]);
    bounds = {glm::min(bounds.low, joint), glm::max(bounds.high, joint)};
  }
  return bounds.low.x <= bounds.high.x ? bounds.diagonal() : 0;
}

/// A scale that varies is meant, as when a creature grows out of nothing.
void start_track(const Track& track, Transform& local) {
  if (track.translation != Track::Use::none) local.translation = track.first.translation;
  if (track.rotation != Track::Use::none) local.rotation = track.first.rotation;
  if (track.scale == Track::Use::constant) local.scale = track.first.scale;
}

bool is_off(double ratio, double most_share) { return std::abs(ratio - 1) > most_share; }

/// From a bone to one below it.
struct Reach {
  Reach(const Frames& frames, int from, int to)
      : offset(glm::inverse(frames[from]) * frames[to][3]), length_m(glm::distance(frames[from][3], frames[to][3])) {}

  /// Not a number if either has no length.
  double angle_deg_to(const Reach& other) const {
    return degrees(std::acos(std::clamp(glm::dot(glm::normalize(offset), glm::normalize(other.offset)), -1.0, 1.0)));
  }

  glm::dvec3 offset;  ///< In the upper one's space.
  double length_m;
};

class ClipFitter {
 public:
  ClipFitter(const ClipRig& clip, const Anatomy& anatomy)
      : clip_(clip), own_(clip.skeleton), body_(anatomy.skeleton), is_weighted_(body_.size()), tracks_(own_.size()) {
    Coverage skin;
    for (const MeshPiece& piece : anatomy.pieces) {
      if (piece.coverage.is_skinned) skin.add(piece.coverage);
    }
    const double least_m2 = least_share_on_a_bone * skin.area_m2();
    for (const auto& [bone, surface] : skin.by_bone) is_weighted_[bone] = surface.area_m2 > least_m2;
    const BoneIndex index(body_);
    for (const Bone& bone : own_) twins_.push_back(index.find(bone.name));
    std::vector<Transform> own_locals = rest_locals(own_);
    std::vector<Transform> body_locals = rest_locals(body_);
    made_ = frames_of(own_, own_locals);
    for (const Track& track : clip.tracks) {
      tracks_[track.node] = &track;
      start_track(track, own_locals[track.node]);
      if (twins_[track.node] >= 0) start_track(track, body_locals[twins_[track.node]]);
    }
    started_ = frames_of(own_, own_locals);
    played_ = frames_of(body_, body_locals);
  }

  ClipFit fit() && {
    match_tracks();
    compare_limbs();
    compare_spaces();
    return std::move(fit_);
  }

 private:
  bool is_shared_bone(int node) const { return twins_[node] >= 0 && body_[twins_[node]].is_bone; }

  bool is_under_skin(int node) const {
    const int above = bone_above(own_, node);
    return above >= 0 && twins_[above] >= 0 && is_weighted_[twins_[above]];
  }

  void match_tracks() {
    std::vector<bool> carries_shared(own_.size());
    for (int node = count_of(own_) - 1; node >= 0; --node) {
      if (own_[node].parent >= 0 && (carries_shared[node] || is_shared_bone(node)))
        carries_shared[own_[node].parent] = true;
    }
    for (const Track& track : clip_.tracks) fit_.bones_in_common += int{is_shared_bone(track.node)};
    const bool has_bones = std::any_of(own_.begin(), own_.end(), [](const Bone& bone) { return bone.is_bone; });
    const bool is_another_rig = 2 * fit_.bones_in_common < count_of(clip_.tracks);
    for (const Track& track : clip_.tracks) {
      if (twins_[track.node] >= 0) continue;
      // Exporters bake every node, with the helpers and the ends of bones that no body needs.
      const bool is_helper =
          has_bones && !own_[track.node].is_bone && !carries_shared[track.node] && !is_under_skin(track.node);
      if (!is_another_rig && (is_helper || !track.leaves_rest)) continue;
      fit_.absent.push_back(own_[track.node].name);
      fit_.lacks_a_parent = fit_.lacks_a_parent || carries_shared[track.node];
    }
  }

  /// Only a bone on a parent that carries skin is a limb. The hips and the targets of IK may be saved anywhere.
  bool is_limb(int node) const {
    const int parent = bone_above(body_, twins_[node]);
    const bool slides = tracks_[node] != nullptr && tracks_[node]->slides;
    return parent >= 0 && !slides && is_weighted_[parent] && body_[twins_[node]].is_joint;
  }

  void compare_limbs() {
    const double least_m = least_length_that_shows * diagonal_m_of(body_);
    const Frames bound = bind_frames(body_);
    std::vector<double> made_scales;
    std::vector<double> played_scales;
    std::vector<double> angles_deg;
    for (int node = 0; node < count_of(own_); ++node) {
      if (!is_shared_bone(node) || !is_limb(node)) continue;
      const int twin = twins_[node];
      const int parent = bone_above(body_, twin);
      int own_parent = own_[node].parent;
      while (own_parent >= 0 && twins_[own_parent] != parent) own_parent = own_[own_parent].parent;
      if (own_parent < 0) continue;
      const Reach body(bound, parent, twin);
      const Reach made(made_, own_parent, node);
      const Reach played(played_, parent, twin);
      if (!(body.length_m > least_m) || !std::isfinite(glm::length(made.offset))) continue;
      LimbLengths limb{own_[node].name, body.length_m, made.length_m, played.length_m};
      // A scale over the whole skeleton, in one file alone, changes nothing that the clip holds.
      const double in_own_units_m = limb.body_m * glm::length(made.offset) / glm::length(body.offset);
      if (std::abs(in_own_units_m - limb.body_m) < std::abs(limb.made_m - limb.body_m)) limb.made_m = in_own_units_m;
      made_scales.push_back(limb.made_m / limb.body_m);
      played_scales.push_back(limb.played_m / limb.body_m);
      if (limb.made_m > 0) angles_deg.push_back(made.angle_deg_to(body));
      // An animator shrugs a shoulder or moves a socket, and hides a bone by scaling it to nothing. Another rig's bone
      // lies the same way, and is only longer or shorter.
      const bool is_stretched = is_weighted_[twin] && played.angle_deg_to(body) < most_turn_of_a_stretch_deg;
      if (!is_stretched && limb.made_share() * limb.body_m <= least_m) continue;
      if (std::max(limb.made_share(), limb.played_share()) * limb.body_m > least_m) fit_.limbs.push_back(limb);
    }
    fit_.made_scale = common_scale(made_scales);
    fit_.played_scale = common_scale(played_scales);
    fit_.axes_deg = median_or(angles_deg, 0);
  }

  /// Those in which the topmost bones turn and travel.
  void compare_spaces() {
    bool has_turned = false;
    for (const Track& track : clip_.tracks) {
      if (!is_shared_bone(track.node)) continue;
      const auto space_of = [](const Frames& frames, int parent) {
        return parent < 0 ? glm::dmat4(1) : frames[parent];
      };
      const glm::dmat4 own = space_of(started_, own_[track.node].parent);
      const glm::dmat4 played = space_of(played_, body_[twins_[track.node]].parent);
      if (!(scale_of(own) > 0 && scale_of(played) > 0)) continue;
      // Lower down, the body may simply rest in another pose.
      const bool is_topmost =
          bone_above(body_, twins_[track.node]) < 0 || bone_above(body_, bone_above(body_, twins_[track.node])) < 0;
      if (!has_turned && track.rotation != Track::Use::none && is_topmost) {
        has_turned = true;
        const glm::dvec3 up = glm::normalize(glm::dvec3(played * glm::inverse(own) * glm::dvec4(0, 1, 0, 0)));
        fit_.tilt_deg = degrees(std::acos(std::clamp(up.y, -1.0, 1.0)));
      }
      const bool travels =
          track.translation == Track::Use::varying ||
          (track.translation == Track::Use::constant && track.first.translation != Transform{}.translation);
      if (!travels) continue;
      const glm::dvec3 own_rest = Pose::of(own_[track.node].rest).translation;
      const glm::dvec3 body_rest = Pose::of(body_[twins_[track.node]].rest).translation;
      // If the two rest alike in their own units, the other scale is only that of the file as a whole.
      const bool rests_alike =
          glm::length(body_rest) > 0 && !is_off(glm::length(own_rest) / glm::length(body_rest), 0.5);
      if (!rests_alike) fit_.travel_scale = scale_of(played) / scale_of(own);
      return;
    }
  }

  const ClipRig& clip_;
  const Skeleton& own_;
  const Skeleton& body_;
  std::vector<bool> is_weighted_;  ///< For each of the body's nodes.
  std::vector<int> twins_;
  std::vector<const Track*> tracks_;
  Frames made_;     ///< Its own skeleton at rest.
  Frames started_;  ///< Its own skeleton at its start.
  Frames played_;   ///< The body's at its start.
  ClipFit fit_;
};

}  // namespace

bool ClipFit::is_sound(double most_share) const {
  const bool has_other_limb =
      std::any_of(limbs.begin(), limbs.end(), [&](const LimbLengths& limb) { return limb.made_share() > most_share; });
  return absent.empty() && !has_other_limb && !is_harmful(most_share);
}

bool ClipFit::is_harmful(double most_share) const {
  const auto is_imposed = [&](const LimbLengths& limb) { return limb.played_share() > most_share; };
  return lacks_a_parent || (!absent.empty() && count_of(absent) >= bones_in_common) ||
         is_off(played_scale, most_share) || is_off(travel_scale, most_share) || tilt_deg > most_tilt_deg ||
         axes_deg > most_tilt_deg || std::any_of(limbs.begin(), limbs.end(), is_imposed);
}

ClipFit fit_clip(const ClipRig& clip, const Anatomy& body) { return ClipFitter(clip, body).fit(); }

}  // namespace bakewell
