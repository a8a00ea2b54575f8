#pragma once

#include <optional>
#include <vector>

#include "geometry/roads/network/network.h"
#include "geometry/roads/profile/ground_survey.h"

namespace bakewell {

/// The limits on one station's profile, as ratios.
struct ProfileLimits {
  double gradient = 0;
  double crossfall = 0;
  double smoothing_m = 0;
  double crest_curvature = 0;  ///< Aimed for, not held.
  double sag_curvature = 0;
  double ride_curvature = 0;  ///< Held wherever the other limits allow. 0 where traffic is slow.
  double cut_or_fill_m = 0;
};

struct ProfileStation {
  Station station;
  StationGround ground;
  ProfileLimits limits;
  std::vector<Pin> pins;
  double bank = 0;
  int patch = -1;
  bool follows = false;  ///< It is the next along the same road as the station before it.
  Structure structure = Structure::none;
  double depth_m = 0;  ///< That a tunnel should lie under the ground.
  double tilt_blend = 0;
  int runs_on_at = -1;
  bool major = false;
  bool loose_end = false;
  bool judged = true;             ///< False at a problem's rim, where the stations that it blends with are absent.
  std::optional<Elevation> held;  ///< Settled already.
};

/// Part of a network, to be levelled. It refers to nothing outside itself, so it is its own cache key.
struct ProfileProblem {
  std::vector<ProfileStation> stations;
  std::vector<GradeSeparation> separations;
  double headroom_m = 0;  ///< From surface to surface.
  double least_headroom_m = 0;
  bool stops_at_trouble = false;  ///< If a rough fit is far outside a limit, that is all that is wanted.
};

/// A limit that could not be kept.
struct Violation {
  enum class Kind { gradient, crossfall, earthworks, floor, pin, disagreement };
  Kind kind = Kind::gradient;
  int station = 0;
  double value = 0;  ///< A ratio for the first two kinds, else metres.
  double force = 0;  ///< How hard the rest pulls against it.
  bool is_broken = false;
};

struct ProfileSolution {
  std::vector<Elevation> elevations;
  /// Empty if every limit is kept. Otherwise those that pull against each other, whether broken or just held.
  std::vector<Violation> violations;
  std::vector<int> jolts;    ///< The stations at which the ride could not be kept.
  bool has_stopped = false;  ///< At trouble. Its violations are then only suspects, and its elevations are of no use.
};

/// Finds the smooth surface nearest the ground that keeps the limits, with overlapping roads agreeing.
ProfileSolution solve_profile(const ProfileProblem& problem);

}  // namespace bakewell
