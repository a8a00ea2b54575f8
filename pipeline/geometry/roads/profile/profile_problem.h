#pragma once

#include <optional>
#include <vector>

#include "geometry/roads/network/overlaps.h"
#include "geometry/roads/profile/ground_survey.h"

// The vertical profile, as a quadratic program. docs/road-profile.md sets it out, with the reason for each weight.
//
// Unknowns:          the height and the crossfall of each station that is not held.
// Objective:         stay near the ground, bend little, bank as the bend asks, and agree with overlapping roads.
// Soft constraints:  ride, a tunnel's cover, and headroom. They are let go in that order to keep a hard one.
// Hard constraints:  gradient, crossfall, cut and fill, a deck's floor, pins, and one level in a shared carriageway.

namespace bakewell {

/// The limits on one station's profile, as ratios.
struct ProfileLimits {
  double gradient = 0;
  double crossfall = 0;
  double smoothing_m = 0;
  double crest_curvature = 0;  ///< Only in the objective.
  double sag_curvature = 0;
  double ride_curvature = 0;  ///< A soft constraint. 0 where traffic is slow.
  double cut_or_fill_m = 0;
  double desirable_gradient = 0;
  double steepest_gradient = 0;  ///< Where `gradient` cannot be kept. It is more only for a mapped road.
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
  bool on_platform = false;
  bool loose_end = false;
  bool judged = true;             ///< False at a problem's rim, where the stations that it blends with are absent.
  bool steepens = false;          ///< It is on a climb that its type's gradient cannot make.
  std::optional<double> guide_z;  ///< At the edge of a window: where the roads beyond it need the station to be.
  std::optional<Elevation> held;  ///< Settled already.
};

/// A window of a network. It refers to nothing outside itself, so it is its own cache key.
struct ProfileProblem {
  std::vector<ProfileStation> stations;
  std::vector<GradeSeparation> separations;
  double headroom_m = 0;  ///< From surface to surface.
  double least_headroom_m = 0;
  /// A wider window will be tried if a limit is broken, so no mapped road steepens for that.
  bool has_wider_window = false;
};

/// A hard constraint that could not be kept, or that pulls against one.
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
  Stations rough_rides;       ///< Where the ride could not be kept, or a mapped road has steepened for what is held.
  bool gave_up_ride = false;  ///< In the whole window, as to keep it broke a limit.
};

/// Finds the smooth surface nearest the ground that keeps the limits, with overlapping roads agreeing.
ProfileSolution solve_profile(const ProfileProblem& problem);

}  // namespace bakewell
