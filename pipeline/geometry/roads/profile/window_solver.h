#pragma once

#include <functional>
#include <map>
#include <vector>

#include "geometry/roads/network/distances.h"
#include "geometry/roads/profile/profile_problem.h"

namespace bakewell {

/// One problem, with the asset and the step that it is reported under.
struct ProfileJob {
  AssetId asset;
  const char* step = "";
  ProfileProblem problem;
  Names roads;  ///< That it has stations of.
};

/// A solution, by the numbers of the network's stations.
struct WindowProfile {
  std::map<int, Elevation> elevations;
  std::vector<Violation> violations;
  Stations rough_rides;
  bool gave_up_ride = false;
};

/// A window's rim is this wide. The stations there are not judged, and only let those inside blend as they will when
/// built.
inline constexpr double rim_m = 25;

/// Makes a problem of any window of a network, and has it solved.
class WindowSolver {
 public:
  /// For each station of a road.
  using GroundOf = std::function<const std::vector<StationGround>&(int road)>;
  /// A build caches it. A test just calls `solve_profile`.
  using Solve = std::function<ProfileSolution(const ProfileJob&)>;
  /// Holds a station, or leaves it unjudged.
  using Adjust = std::function<void(int, ProfileStation&)>;

  WindowSolver(const Network& of_network, const RoadLimits& of_limits, GroundOf of_ground, Solve solve)
      : network(of_network), limits(of_limits), ground_of(std::move(of_ground)), solve_(std::move(solve)) {}

  /// A mapped road may steepen in a window that holds no station, or that `is_wide`.
  WindowProfile solve(AssetId asset, const char* step, Stations stations, const Adjust& adjust = {},
                      bool is_wide = false) const;
  /// How much road must be in a window round a station for its height to be as the whole network would have it.
  double lookahead_m(int station) const;

  const Network& network;
  const RoadLimits& limits;
  const GroundOf ground_of;

 private:
  ProfileStation describe(int station) const;
  std::vector<Pin> pins_at(int station) const;

  Solve solve_;
  mutable std::map<int, std::multimap<int, Pin>> pins_;  ///< By road and by station.
};

}  // namespace bakewell
