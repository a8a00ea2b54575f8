#include "geometry/roads/profile/level_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

#include "core/groups.h"
#include "core/text.h"
#include "geometry/roads/profile/blame.h"
#include "geometry/roads/profile/headroom.h"
#include "geometry/roads/profile/ride.h"
#include "geometry/roads/profile/sore_spots.h"

namespace bakewell {
namespace {

constexpr double window_m = 100;
constexpr double ramp_window_m = 160;
constexpr double widest_window_m = 300;
// A window holds a vertical curve through this much.
constexpr double window_gradient_change = 0.14;
constexpr double trial_window_m = 300;
constexpr double steepest_trial_gradient = 0.4;
constexpr double trial_margin_m = 0.3;
constexpr int shortest_link_stations = 5;
constexpr std::array sore_spot_radii_m{60.0, 130.0};

class NetworkLeveller {
 public:
  NetworkLeveller(const Network& network, const std::vector<StationGround>& ground, const RoadLimits& limits,
                  const LevelRunner& runner)
      : network_(network),
        limits_(limits),
        runner_(runner),
        jobs_(network, ground, limits, runner),
        elevations_(network.stations.size()),
        in_knot_(network.stations.size()),
        jolts_by_road_(network.roads.size()) {}

  NetworkLevels run(const std::vector<Vec2>& sore_spots) {
    level_knots(sore_spots);
    if (!refusals_.empty()) return {elevations_, refusals_};
    std::vector<std::vector<Violation>> violations(network_.roads.size());
    runner_.for_each(violations.size(), [&](size_t road) { violations[road] = level_road(static_cast<int>(road)); });
    for (const std::vector<Violation>& list : violations) {
      for (const Violation& violation : list) troubled_.insert(violation.station);
    }
    while (!troubled_.empty()) refit(*troubled_.begin());
    // Before the ride is smoothed, which a refusal would waste, and after, as that moves roads.
    if (refusals_.empty()) refuse_low_bridges();
    for (const Stations& list : jolts_by_road_) jolts_.insert(list.begin(), list.end());
    while (refusals_.empty() && !jolts_.empty()) smooth(*jolts_.begin());
    if (refusals_.empty()) refuse_low_bridges();
    return {elevations_, refusals_};
  }

 private:
  /// Sets of stations that tie roads together, each sorted.
  std::vector<Stations> find_knots() {
    UnionFind groups(network_.stations.size());
    const auto tie = [&](int a, int b) {
      in_knot_[a] = in_knot_[b] = true;
      groups.join(a, b);
    };
    for (const std::vector<Span>& patch : network_.patches) {
      if (patch.front().road == patch.back().road) continue;
      for (const Span& span : patch) {
        for (int i = span.first; i <= span.last; ++i) tie(i, patch.front().first);
      }
    }
    for (const GradeSeparation& separation : network_.separations) tie(separation.upper, separation.lower);
    for (int i = 0, previous = -1; i < count_of(in_knot_); ++i) {
      if (!in_knot_[i]) continue;
      const bool near = previous >= 0 && network_.roles[previous].road == network_.roles[i].road &&
                        i - previous <= shortest_link_stations;
      for (int between = previous; near && between < i; ++between) tie(between, i);
      previous = i;
    }
    std::map<int, Stations> by_leader;
    for (int i = 0; i < count_of(in_knot_); ++i) {
      if (in_knot_[i]) by_leader[groups.leader(i)].push_back(i);
    }
    std::vector<Stations> knots;
    knots.reserve(by_leader.size());
    for (auto& entry : by_leader) knots.push_back(std::move(entry.second));
    return knots;
  }

  /// A fast road's vertical curves are long, and so are the ramps of a separation.
  double window_of_m(const Stations& knot) const {
    double reach_m = window_m;
    for (const int i : knot) {
      const RoadDesign& design = network_.road_of(i).design;
      const double curve_m = window_gradient_change / ride_curvature(design.type);
      reach_m = std::max({reach_m, std::min(curve_m, widest_window_m), design.is_on_ground() ? 0 : ramp_window_m});
    }
    return reach_m;
  }

  /// The elevations go to `elevations_`, and are not given back.
  ProfileSolution level_knot(const Stations& knot, bool stops_at_trouble) {
    Stations window;
    for (const auto& [station, distance_m] : stations_within(network_, knot, window_of_m(knot), jobs_.links()))
      window.push_back(station);
    ProfileSolution solution = jobs_.solve(jobs_.asset_at(knot), "level", window, {}, stops_at_trouble);
    const auto is_own = [&](int i) { return std::binary_search(knot.begin(), knot.end(), i); };
    for (size_t k = 0; k < window.size(); ++k) {
      if (is_own(window[k])) elevations_[window[k]] = solution.elevations[k];
    }
    std::erase_if(solution.violations, [&](const Violation& violation) { return !is_own(violation.station); });
    return {.violations = std::move(solution.violations), .has_stopped = solution.has_stopped};
  }

  /// Nothing is held round a knot, so no refit could keep a limit that is broken in it.
  void level_knots(const std::vector<Vec2>& sore_spots) {
    const std::vector<Stations> knots = find_knots();
    refusals_ = try_sore_spots(jobs_, knots, sore_spots, sore_spot_radii_m.front(), runner_.for_each);
    if (!refusals_.empty()) return;
    std::vector<ProfileSolution> solutions(knots.size());
    runner_.for_each(knots.size(), [&](size_t i) { solutions[i] = level_knot(knots[i], is_large_knot(knots[i])); });

    std::vector<Vec2> suspects;
    for (const ProfileSolution& solution : solutions) {
      if (solution.has_stopped) append(suspects, places_of(blame_each(network_, solution.violations, jobs_.links())));
    }
    for (const double radius_m : sore_spot_radii_m) {
      if (refusals_.empty()) refusals_ = try_sore_spots(jobs_, knots, suspects, radius_m, runner_.for_each);
    }
    // Trouble that shows in no window is either wider than one, or gone once the fit is finished.
    if (refusals_.empty()) {
      runner_.for_each(knots.size(), [&](size_t i) {
        if (solutions[i].has_stopped) solutions[i] = level_knot(knots[i], false);
      });
    }
    for (const ProfileSolution& solution : solutions) {
      if (!solution.has_stopped) refusals_.merge(blame_each(network_, solution.violations, jobs_.links()));
    }
  }

  std::vector<Violation> level_road(int road) {
    const Span span = network_.whole(road);
    Stations stations(static_cast<size_t>(span.last - span.first + 1));
    std::iota(stations.begin(), stations.end(), span.first);
    ProfileSolution solution =
        jobs_.solve(road_id(network_.roads[road].name), "level", stations, [&](int i, ProfileStation& station) {
          if (!in_knot_[i]) return;
          station.held = elevations_[i];
          station.judged = network_.contacts[i].empty();
        });
    for (const int i : stations) elevations_[i] = solution.elevations[i - span.first];
    jolts_by_road_[road] = std::move(solution.jolts);
    return solution.violations;
  }

  /// Its rim stays as it is.
  ProfileSolution solve_within(const AssetId& asset, const LevelWindow& window) const {
    return jobs_.solve(asset, "refit", window.stations, [&](int i, ProfileStation& station) {
      if (!window.is_free(i)) station.held = elevations_[i];
      station.judged = window.is_judged(i);
    });
  }

  void accept(const LevelWindow& window, const ProfileSolution& solution) {
    for (size_t k = 0; k < window.stations.size(); ++k) elevations_[window.stations[k]] = solution.elevations[k];
  }

  /// Knots are levelled apart, so the road between two may jolt though it need not.
  void smooth(int seed) {
    const AssetId asset = road_id(network_.road_of(seed).name);
    const double least_m = window_of_m({seed}) * 0.6;
    for (const double radius_m : {least_m, 2.5 * least_m}) {
      const LevelWindow window = jobs_.window_round({seed}, radius_m);
      const ProfileSolution solution = solve_within(asset, window);
      if (solution.violations.empty()) accept(window, solution);
      if (radius_m == least_m && !(solution.violations.empty() && solution.jolts.empty())) continue;
      std::erase_if(jolts_, [&](int i) {
        return window.is_free(i) && (solution.jolts.empty() || window.distances.at(i) < radius_m * 0.7);
      });
      return;
    }
  }

  void refit(int seed) {
    const AssetId asset = road_id(network_.road_of(seed).name);
    for (const double radius_m : {150.0, 400.0, 1200.0}) {
      const LevelWindow window = jobs_.window_round({seed}, radius_m);
      const ProfileSolution solution = solve_within(asset, window);
      if (solution.violations.empty()) {
        accept(window, solution);
        std::erase_if(troubled_, [&](int i) { return window.is_free(i); });
        jolts_.insert(solution.jolts.begin(), solution.jolts.end());
        return;
      }
      // With its rim let go too, a window that fails proves that no profile exists.
      ProfileSolution loose = jobs_.solve(asset, "refit", window.stations);
      if (loose.violations.empty() && radius_m < 1000) continue;
      const auto [road, refusal] =
          blame(network_, loose.violations.empty() ? solution.violations : loose.violations, jobs_.links());
      refusals_.emplace(road, refusal);
      std::erase_if(troubled_, [&](int i) { return window.distances.contains(i); });
      return;
    }
  }

  /// Levels a separation again with that change. Nothing if it still lacks its height.
  std::optional<Refusal::HeadroomRemedy> try_remedy(const Headroom& gap, const Stations& stations, double gradient,
                                                    bool without_pins) const {
    const ProfileSolution trial =
        jobs_.solve(road_id(network_.roads[gap.upper_road].name), "refit", stations, [&](int, ProfileStation& station) {
          if (without_pins) station.pins.clear();
          station.limits.gradient = std::max(station.limits.gradient, gradient);
        });
    std::vector<Elevation> elevations = elevations_;
    for (size_t k = 0; k < stations.size(); ++k) elevations[stations[k]] = trial.elevations[k];
    const std::vector<Headroom> gaps = measure_headroom(network_, elevations, limits_);
    const bool fits = std::none_of(gaps.begin(), gaps.end(), [&](const Headroom& other) {
      return other.upper_road == gap.upper_road && other.lower_road == gap.lower_road &&
             other.surface_gap_m < limits_.least_headroom_m + trial_margin_m;
    });
    if (!fits || !trial.violations.empty()) return std::nullopt;
    return changes_for(network_, stations, elevations, without_pins);
  }

  /// The least change that is found to give a separation its height.
  Refusal::HeadroomRemedy remedy_for(const Headroom& gap) const {
    const Stations stations = jobs_.window_round({gap.upper_station}, trial_window_m).stations;
    // Where the steepest gives no room, no other need be tried.
    const auto steepest = try_remedy(gap, stations, steepest_trial_gradient, false);
    std::vector<std::pair<double, bool>> changes;
    if (steepest) changes = {{0.12, false}, {0.18, false}, {0.25, false}};
    if (std::any_of(stations.begin(), stations.end(), [&](int i) { return jobs_.is_pinned(i); }))
      changes.insert(changes.end(), {{0.0, true}, {0.25, true}});
    for (const auto& [gradient, without_pins] : changes) {
      if (auto remedy = try_remedy(gap, stations, gradient, without_pins).value_or(Refusal::HeadroomRemedy{});
          !remedy.empty())
        return remedy;
    }
    return steepest.value_or(Refusal::HeadroomRemedy{});
  }

  void refuse_low_bridges() {
    std::vector<std::pair<Headroom, Refusal*>> refused;
    for (const Headroom& gap : measure_headroom(network_, elevations_, limits_)) {
      if (gap.surface_gap_m >= limits_.least_headroom_m || refusals_.contains(gap.lower_road) ||
          refusals_.contains(gap.upper_road))
        continue;
      refused.emplace_back(gap, &refusals_.insert(blame_separation(network_, gap, limits_, {})).first->second);
    }
    runner_.for_each(refused.size(), [&](size_t i) {
      std::get<Refusal::NoHeadroom>(refused[i].second->cause).remedy = remedy_for(refused[i].first);
    });
  }

  const Network& network_;
  const RoadLimits& limits_;
  const LevelRunner& runner_;
  LevelJobs jobs_;
  std::vector<Elevation> elevations_;
  std::vector<bool> in_knot_;
  std::vector<Stations> jolts_by_road_;
  std::set<int> troubled_;
  std::set<int> jolts_;
  Refusals refusals_;
};

}  // namespace

NetworkLevels level_network(const Network& network, const std::vector<StationGround>& ground, const RoadLimits& limits,
                            const LevelRunner& runner, const std::vector<Vec2>& sore_spots) {
  return NetworkLeveller(network, ground, limits, runner).run(sore_spots);
}

}  // namespace bakewell
