#include "geometry/roads/level_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

#include "core/groups.h"
#include "core/text.h"
#include "geometry/roads/blame.h"
#include "geometry/roads/headroom.h"
#include "geometry/roads/ride.h"
#include "geometry/roads/sore_spots.h"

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
        levels_(network.stations.size()),
        in_knot_(network.stations.size()),
        jolts_by_road_(network.roads.size()) {}

  NetworkLevels run(const std::vector<Vec2>& sore_spots) {
    level_knots(sore_spots);
    if (!refusals_.empty()) return {levels_, refusals_};
    std::vector<std::vector<Strain>> strains(network_.roads.size());
    runner_.for_each(strains.size(), [&](size_t road) { strains[road] = level_road(static_cast<int>(road)); });
    for (const std::vector<Strain>& list : strains) {
      for (const Strain& strain : list) troubled_.insert(strain.station);
    }
    while (!troubled_.empty()) refit(*troubled_.begin());
    // Before the ride is smoothed, which a refusal would waste, and after, as that moves roads.
    if (refusals_.empty()) refuse_low_bridges();
    for (const Stations& list : jolts_by_road_) jolts_.insert(list.begin(), list.end());
    while (refusals_.empty() && !jolts_.empty()) smooth(*jolts_.begin());
    if (refusals_.empty()) refuse_low_bridges();
    return {levels_, refusals_};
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
    for (const Stack& stack : network_.stacks) tie(stack.upper, stack.lower);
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

  /// A fast road's vertical curves are long, and so are the ramps of a stack.
  double window_of_m(const Stations& knot) const {
    double reach_m = window_m;
    for (const int i : knot) {
      const RoadDesign& design = network_.road_of(i).design;
      const double curve_m = window_gradient_change / ride_curvature(design.type);
      reach_m = std::max({reach_m, std::min(curve_m, widest_window_m), design.is_on_ground() ? 0 : ramp_window_m});
    }
    return reach_m;
  }

  /// The levels go to `levels_`, and are not given back.
  LevelSolution level_knot(const Stations& knot, bool stops_at_trouble) {
    Stations window;
    for (const auto& [station, distance_m] : stations_within(network_, knot, window_of_m(knot), jobs_.links()))
      window.push_back(station);
    LevelSolution solution = jobs_.solve(jobs_.asset_at(knot), "level", window, {}, stops_at_trouble);
    const auto is_own = [&](int i) { return std::binary_search(knot.begin(), knot.end(), i); };
    for (size_t k = 0; k < window.size(); ++k) {
      if (is_own(window[k])) levels_[window[k]] = solution.levels[k];
    }
    std::erase_if(solution.strains, [&](const Strain& strain) { return !is_own(strain.station); });
    return {.strains = std::move(solution.strains), .has_stopped = solution.has_stopped};
  }

  /// Nothing is held round a knot, so no refit could keep a limit that is broken in it.
  void level_knots(const std::vector<Vec2>& sore_spots) {
    const std::vector<Stations> knots = find_knots();
    refusals_ = try_sore_spots(jobs_, knots, sore_spots, sore_spot_radii_m.front(), runner_.for_each);
    if (!refusals_.empty()) return;
    std::vector<LevelSolution> solutions(knots.size());
    runner_.for_each(knots.size(), [&](size_t i) { solutions[i] = level_knot(knots[i], is_large_knot(knots[i])); });

    std::vector<Vec2> suspects;
    for (const LevelSolution& solution : solutions) {
      if (solution.has_stopped) append(suspects, places_of(blame_each(network_, solution.strains, jobs_.links())));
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
    for (const LevelSolution& solution : solutions) {
      if (!solution.has_stopped) refusals_.merge(blame_each(network_, solution.strains, jobs_.links()));
    }
  }

  std::vector<Strain> level_road(int road) {
    const Span span = network_.whole(road);
    Stations stations(static_cast<size_t>(span.last - span.first + 1));
    std::iota(stations.begin(), stations.end(), span.first);
    LevelSolution solution =
        jobs_.solve(road_id(network_.roads[road].name), "level", stations, [&](int i, LevelStation& station) {
          if (!in_knot_[i]) return;
          station.held = levels_[i];
          station.judged = network_.contacts[i].empty();
        });
    for (const int i : stations) levels_[i] = solution.levels[i - span.first];
    jolts_by_road_[road] = std::move(solution.jolts);
    return solution.strains;
  }

  /// Its rim stays as it is.
  LevelSolution solve_within(const AssetId& asset, const LevelWindow& window) const {
    return jobs_.solve(asset, "refit", window.stations, [&](int i, LevelStation& station) {
      if (!window.is_free(i)) station.held = levels_[i];
      station.judged = window.is_judged(i);
    });
  }

  void accept(const LevelWindow& window, const LevelSolution& solution) {
    for (size_t k = 0; k < window.stations.size(); ++k) levels_[window.stations[k]] = solution.levels[k];
  }

  /// Knots are levelled apart, so the road between two may jolt though it need not.
  void smooth(int seed) {
    const AssetId asset = road_id(network_.road_of(seed).name);
    const double least_m = window_of_m({seed}) * 0.6;
    for (const double radius_m : {least_m, 2.5 * least_m}) {
      const LevelWindow window = jobs_.window_round({seed}, radius_m);
      const LevelSolution solution = solve_within(asset, window);
      if (solution.strains.empty()) accept(window, solution);
      if (radius_m == least_m && !(solution.strains.empty() && solution.jolts.empty())) continue;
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
      const LevelSolution solution = solve_within(asset, window);
      if (solution.strains.empty()) {
        accept(window, solution);
        std::erase_if(troubled_, [&](int i) { return window.is_free(i); });
        jolts_.insert(solution.jolts.begin(), solution.jolts.end());
        return;
      }
      // With its rim let go too, a window that fails proves that no profile exists.
      LevelSolution loose = jobs_.solve(asset, "refit", window.stations);
      if (loose.strains.empty() && radius_m < 1000) continue;
      const auto [road, refusal] =
          blame(network_, loose.strains.empty() ? solution.strains : loose.strains, jobs_.links());
      refusals_.emplace(road, refusal);
      std::erase_if(troubled_, [&](int i) { return window.distances.contains(i); });
      return;
    }
  }

  /// Levels a stack again with that change. Nothing if it still lacks its height.
  std::optional<std::string> try_remedy(const Headroom& gap, const Stations& stations, double gradient,
                                        bool without_pins) const {
    const LevelSolution trial =
        jobs_.solve(road_id(network_.roads[gap.upper_road].name), "refit", stations, [&](int, LevelStation& station) {
          if (without_pins) station.pins.clear();
          station.limits.gradient = std::max(station.limits.gradient, gradient);
        });
    std::vector<Level> levels = levels_;
    for (size_t k = 0; k < stations.size(); ++k) levels[stations[k]] = trial.levels[k];
    const std::vector<Headroom> gaps = measure_headroom(network_, levels, limits_);
    const bool fits = std::none_of(gaps.begin(), gaps.end(), [&](const Headroom& other) {
      return other.upper_road == gap.upper_road && other.lower_road == gap.lower_road &&
             other.surface_gap_m < limits_.least_headroom_m + trial_margin_m;
    });
    if (!fits || !trial.strains.empty()) return std::nullopt;
    return changes_for(network_, stations, levels, without_pins);
  }

  /// The least change that is found to give a stack its height.
  std::string remedy_for(const Headroom& gap) const {
    const Stations stations = jobs_.window_round({gap.upper_station}, trial_window_m).stations;
    // Where the steepest gives no room, no other need be tried.
    const auto steepest = try_remedy(gap, stations, steepest_trial_gradient, false);
    std::vector<std::pair<double, bool>> changes;
    if (steepest) changes = {{0.12, false}, {0.18, false}, {0.25, false}};
    if (std::any_of(stations.begin(), stations.end(), [&](int i) { return jobs_.is_pinned(i); }))
      changes.insert(changes.end(), {{0.0, true}, {0.25, true}});
    for (const auto& [gradient, without_pins] : changes) {
      if (std::string remedy = try_remedy(gap, stations, gradient, without_pins).value_or(""); !remedy.empty())
        return remedy;
    }
    return steepest && !steepest->empty() ? *steepest : crossing_at_grade(network_, gap);
  }

  void refuse_low_bridges() {
    std::vector<std::pair<Headroom, RoadRefusal*>> refused;
    for (const Headroom& gap : measure_headroom(network_, levels_, limits_)) {
      if (gap.surface_gap_m >= limits_.least_headroom_m || refusals_.contains(gap.lower_road) ||
          refusals_.contains(gap.upper_road))
        continue;
      refused.emplace_back(gap, &refusals_.insert(blame_stack(network_, gap, limits_)).first->second);
    }
    runner_.for_each(refused.size(), [&](size_t i) { refused[i].second->remedy = remedy_for(refused[i].first); });
  }

  const Network& network_;
  const RoadLimits& limits_;
  const LevelRunner& runner_;
  LevelJobs jobs_;
  std::vector<Level> levels_;
  std::vector<bool> in_knot_;
  std::vector<Stations> jolts_by_road_;
  std::set<int> troubled_;
  std::set<int> jolts_;
  std::map<int, RoadRefusal> refusals_;
};

}  // namespace

NetworkLevels level_network(const Network& network, const std::vector<StationGround>& ground, const RoadLimits& limits,
                            const LevelRunner& runner, const std::vector<Vec2>& sore_spots) {
  return NetworkLeveller(network, ground, limits, runner).run(sore_spots);
}

}  // namespace bakewell
