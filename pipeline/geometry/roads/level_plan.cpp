#include "geometry/roads/level_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "core/groups.h"
#include "core/text.h"
#include "geometry/roads/blame.h"

namespace bakewell {
namespace {

constexpr double window_m = 100;
constexpr double refit_rim_m = 25;
constexpr int shortest_link_stations = 5;
constexpr double bridge_smoothing_m = 20;

using Stations = std::vector<int>;

class NetworkLeveller {
 public:
  NetworkLeveller(const Network& network, const std::vector<StationGround>& ground, const RoadLimits& limits,
                  const LevelRunner& runner)
      : network_(network),
        ground_(ground),
        limits_(limits),
        runner_(runner),
        links_(network.contacts),
        pins_(network.stations.size()),
        levels_(network.stations.size()),
        in_knot_(network.stations.size()) {
    for (const Stack& stack : network.stacks) {
      links_[stack.upper].push_back(stack.lower);
      links_[stack.lower].push_back(stack.upper);
    }
    for (int road = 0; road < count_of(network.roads); ++road) {
      for (const Pin& pin : network.roads[road].plan.pins)
        pins_[network.station_at({road, pin.chainage_m})].push_back(pin);
    }
  }

  NetworkLevels run() {
    const std::vector<Stations> knots = find_knots();
    std::vector<std::vector<Strain>> strains(knots.size() + network_.roads.size());
    runner_.for_each(knots.size(), [&](size_t knot) { strains[knot] = level_knot(knots[knot]); });
    runner_.for_each(network_.roads.size(),
                     [&](size_t road) { strains[knots.size() + road] = level_road(static_cast<int>(road)); });
    for (const std::vector<Strain>& list : strains) {
      for (const Strain& strain : list) troubled_.insert(strain.station);
    }
    while (!troubled_.empty()) refit(*troubled_.begin());
    if (refusals_.empty()) refuse_low_bridges();
    return {levels_, refusals_};
  }

 private:
  /// Sets of stations that tie roads together, each sorted.
  std::vector<Stations> find_knots() {
    Groups groups(network_.stations.size());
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

  LevelStation describe(int i) const {
    const StationRole& role = network_.roles[i];
    const RoadDesign& design = network_.road_of(i).design;
    const RoadType& type = design.type;
    return {.station = network_.stations[i],
            .ground = ground_[i],
            .limits = {type.gradient_limit_percent / 100,
                       (role.on_platform ? limits_.junction_crossfall_percent : limits_.crossfall_percent) / 100,
                       design.bridge ? std::max(bridge_smoothing_m, type.smoothing_m) : type.smoothing_m,
                       0.01 / type.crest_k, 0.01 / type.sag_k},
            .pins = pins_[i],
            .bank = role.bank,
            .bridge = design.bridge,
            .major = role.major,
            .loose_end = role.loose_end};
  }

  /// Solves for sorted stations, holding those that `adjust` holds. Strains come back in the network's numbering.
  LevelSolution solve(AssetId asset, const char* step, const Stations& stations,
                      const std::function<void(int, LevelStation&)>& adjust) const {
    LevelJob job{std::move(asset),
                 step,
                 {.cut_or_fill_m = limits_.cut_or_fill_m,
                  .headroom_m = limits_.headroom_m + limits_.skirt_m,
                  .least_headroom_m = limits_.least_headroom_m}};
    std::map<int, int> patches;
    for (size_t k = 0; k < stations.size(); ++k) {
      const int i = stations[k];
      LevelStation& station = job.problem.stations.emplace_back(describe(i));
      station.follows = k > 0 && stations[k - 1] == i - 1 && network_.roles[i - 1].road == network_.roles[i].road;
      if (network_.roles[i].patch >= 0)
        station.patch = patches.emplace(network_.roles[i].patch, count_of(patches)).first->second;
      adjust(i, station);
    }
    const auto local = [&](int i) {
      const auto found = std::lower_bound(stations.begin(), stations.end(), i);
      return found != stations.end() && *found == i ? static_cast<int>(found - stations.begin()) : -1;
    };
    for (const Stack& stack : network_.stacks) {
      if (local(stack.upper) >= 0 && local(stack.lower) >= 0)
        job.problem.stacks.push_back({local(stack.upper), local(stack.lower), stack.over_carriageway});
    }
    LevelSolution solution = runner_.solve(job);
    for (Strain& strain : solution.strains) strain.station = stations[strain.station];
    return solution;
  }

  static Stations stations_of(const std::map<int, double>& distances) {
    Stations stations;
    for (const auto& entry : distances) stations.push_back(entry.first);
    return stations;
  }

  AssetId asset_at(const Stations& knot) const {
    for (const Junction& junction : network_.junctions) {
      if (std::binary_search(knot.begin(), knot.end(), junction.spans.front().first)) return junction_id(junction.name);
    }
    return road_id(network_.road_of(knot.front()).name);
  }

  std::vector<Strain> level_knot(const Stations& knot) {
    const Stations window = stations_of(distances_from(network_, knot, window_m, links_));
    LevelSolution solution = solve(asset_at(knot), "level", window, [](int, LevelStation&) {});
    const auto is_own = [&](int i) { return std::binary_search(knot.begin(), knot.end(), i); };
    for (size_t k = 0; k < window.size(); ++k) {
      if (is_own(window[k])) levels_[window[k]] = solution.levels[k];
    }
    std::erase_if(solution.strains, [&](const Strain& strain) { return !is_own(strain.station); });
    return solution.strains;
  }

  std::vector<Strain> level_road(int road) {
    const Span span = network_.whole(road);
    Stations stations(static_cast<size_t>(span.last - span.first + 1));
    std::iota(stations.begin(), stations.end(), span.first);
    LevelSolution solution =
        solve(road_id(network_.roads[road].name), "level", stations, [&](int i, LevelStation& station) {
          if (!in_knot_[i]) return;
          station.held = levels_[i];
          station.judged = network_.contacts[i].empty();
        });
    for (const int i : stations) levels_[i] = solution.levels[i - span.first];
    return solution.strains;
  }

  void refit(int seed) {
    const AssetId asset = road_id(network_.road_of(seed).name);
    for (const double radius_m : {150.0, 400.0, 1200.0}) {
      const std::map<int, double> distances = distances_from(network_, {seed}, radius_m + refit_rim_m, links_);
      const Stations stations = stations_of(distances);
      const auto is_free = [&](int i) { return distances.contains(i) && distances.at(i) <= radius_m; };
      LevelSolution solution = solve(asset, "refit", stations, [&](int i, LevelStation& station) {
        if (!is_free(i)) station.held = levels_[i];
        station.judged = distances.at(i) <= radius_m + refit_rim_m / 3;
      });
      if (solution.strains.empty()) {
        for (size_t k = 0; k < stations.size(); ++k) levels_[stations[k]] = solution.levels[k];
        std::erase_if(troubled_, is_free);
        return;
      }
      // With its rim let go too, a window that fails proves that no profile exists.
      LevelSolution loose = solve(asset, "refit", stations, [](int, LevelStation&) {});
      if (loose.strains.empty() && radius_m < 1000) continue;
      const auto [road, refusal] =
          blame(network_, loose.strains.empty() ? solution.strains : loose.strains, links_, limits_);
      refusals_.emplace(road, refusal);
      std::erase_if(troubled_, [&](int i) { return distances.contains(i); });
      return;
    }
  }

  void refuse_low_bridges() {
    for (const Headroom& gap : measure_headroom(network_, levels_, limits_)) {
      if (gap.surface_gap_m >= limits_.least_headroom_m || refusals_.contains(gap.lower_road)) continue;
      refusals_.emplace(
          gap.upper_road,
          RoadRefusal{
              RoadRefusal::Kind::overlap, gap.at,
              fmt::format("it passes only {:.1f} m over road/{} at {}, and under {:g} m the two cannot both exist",
                          gap.surface_gap_m, network_.roads[gap.lower_road].name, place_text(gap.at),
                          limits_.least_headroom_m),
              "Lengthen the bridge or its approaches so that it can climb, pin it higher, or remove `bridge` to cross "
              "at grade."});
    }
  }

  const Network& network_;
  const std::vector<StationGround>& ground_;
  const RoadLimits& limits_;
  const LevelRunner& runner_;
  std::vector<std::vector<int>> links_;
  std::vector<std::vector<Pin>> pins_;
  std::vector<Level> levels_;
  std::vector<bool> in_knot_;
  std::set<int> troubled_;
  std::map<int, RoadRefusal> refusals_;
};

}  // namespace

NetworkLevels level_network(const Network& network, const std::vector<StationGround>& ground, const RoadLimits& limits,
                            const LevelRunner& runner) {
  return NetworkLeveller(network, ground, limits, runner).run();
}

std::vector<Headroom> measure_headroom(const Network& network, const std::vector<Level>& levels,
                                       const RoadLimits& limits) {
  std::map<std::pair<int, int>, Headroom> by_roads;
  for (const Stack& stack : network.stacks) {
    const Station& upper = network.stations[stack.upper];
    const Station& lower = network.stations[stack.lower];
    const auto tilt_m = [&](int i, double offset_m) { return std::abs(levels[i].crossfall) * offset_m; };
    const double gap_m = levels[stack.upper].z - tilt_m(stack.upper, upper.rib.outer_m()) -
                         upper.camber_drop_m(infinity) - levels[stack.lower].z;
    const std::pair roads(network.roles[stack.upper].road, network.roles[stack.lower].road);
    Headroom& headroom = by_roads.try_emplace(roads, Headroom{roads.first, roads.second}).first->second;
    const double surface_gap_m = gap_m - tilt_m(stack.lower, lower.rib.outer_m()) - limits.kerb_height_m;
    if (surface_gap_m < headroom.surface_gap_m) headroom.at = upper.rib.at;
    headroom.surface_gap_m = std::min(headroom.surface_gap_m, surface_gap_m);
    if (stack.over_carriageway) headroom.clear_m = std::min(headroom.clear_m, gap_m - limits.skirt_m);
  }
  std::vector<Headroom> all;
  all.reserve(by_roads.size());
  for (const auto& entry : by_roads) all.push_back(entry.second);
  return all;
}

}  // namespace bakewell
