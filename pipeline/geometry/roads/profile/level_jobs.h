#pragma once

#include <functional>
#include <map>
#include <vector>

#include "core/ids.h"
#include "geometry/roads/plan/standards.h"
#include "geometry/roads/profile/profile_problem.h"

namespace bakewell {

/// One problem, with the asset and the step that it is reported under.
struct LevelJob {
  AssetId asset;
  const char* step = "";
  ProfileProblem problem;
};

/// How the levelling gets its work done. The build caches and runs in parallel; a test just calls.
struct LevelRunner {
  std::function<ProfileSolution(const LevelJob&)> solve;
  ForEach for_each;
};

/// In rising order.
using Stations = std::vector<int>;

/// The stations within `radius_m` of some others, and a rim round those, so that all which they blend with is in it.
struct LevelWindow {
  static constexpr double rim_m = 25;

  double radius_m = 0;
  std::map<int, double> distances;
  Stations stations;

  bool is_free(int i) const { return distances.contains(i) && distances.at(i) <= radius_m; }
  bool is_judged(int i) const { return distances.at(i) <= radius_m + rim_m / 3; }
};

/// Makes a problem of any part of a network, and has it solved. It must not outlive its arguments.
class LevelJobs {
 public:
  using Adjust = std::function<void(int, ProfileStation&)>;

  LevelJobs(const Network& network, const std::vector<StationGround>& ground, const RoadLimits& limits,
            const LevelRunner& runner);

  /// Holds the stations that `adjust` holds. Violations and jolts come back in the network's numbering.
  ProfileSolution solve(AssetId asset, const char* step, const Stations& stations, const Adjust& adjust = {},
                        bool stops_at_trouble = false) const;
  LevelWindow window_round(const Stations& seeds, double radius_m) const;
  /// The junction or the road to report their steps under.
  AssetId asset_at(const Stations& stations) const;

  const Network& network() const { return network_; }
  /// For each station, those that it touches or passes over or under.
  const std::vector<std::vector<int>>& links() const { return links_; }
  bool is_pinned(int station) const { return !pins_[station].empty(); }

 private:
  ProfileStation describe(int i) const;

  const Network& network_;
  const std::vector<StationGround>& ground_;
  const RoadLimits& limits_;
  const LevelRunner& runner_;
  std::vector<std::vector<int>> links_;
  std::vector<std::vector<Pin>> pins_;
};

}  // namespace bakewell
