#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "geometry/characters/anatomy.h"
#include "geometry/characters/motion.h"

namespace bakewell {

/// The stretch from a bone's parent to the bone, in a clip's skeleton and in a body's.
struct LimbLengths {
  std::string bone;
  double body_m = 0;
  double made_m = 0;    ///< In the clip's own file.
  double played_m = 0;  ///< On the body, with the clip's translations and scales.

  double made_share() const { return std::abs(made_m / body_m - 1); }
  double played_share() const { return std::abs(played_m / body_m - 1); }
};

/// What a clip does to a body that it is played on by name.
struct ClipFit {
  int bones_in_common = 0;  ///< Of those that it has tracks for.
  Names absent;             ///< The nodes that it moves and that the body lacks.
  bool lacks_a_parent =
      false;  ///< One of those carries a bone that the body has, which then ends up elsewhere.
              /// Of its limbs as made, and as played, to the body's. Each is 1 unless nearly all the limbs agree on it.

  double made_scale = 1;
  double played_scale = 1;
  /// How many times too far its translations carry the bones, as when it is in centimetres under a scaled root.
  double travel_scale = 1;
  double tilt_deg = 0;             ///< Of the whole body, as when the two files have other axes above their bones.
  double axes_deg = 0;             ///< The median angle between the directions in which a bone lies from its parent.
  std::vector<LimbLengths> limbs;  ///< Those that differ by over 1% of the body's size, as made or as played.

  /// Whether it plays as it was made, where lengths may differ by that share.
  bool is_sound(double most_share) const;
  /// Whether it mangles the body, and does not only suit it badly.
  bool is_harmful(double most_share) const;
};

inline constexpr double usual_limb_tolerance = 0.1;
inline constexpr double most_tilt_deg = 20;

ClipFit fit_clip(const ClipRig& clip, const Anatomy& body);

/// A clip that is in the file of the mesh that plays it.
struct KeptClip {
  Motion motion;
  ClipFit fit;
};

}  // namespace bakewell
