#include "geometry/roads/profile/climbs.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <queue>
#include <tuple>

#include "geometry/roads/plan/frames.h"
#include "geometry/roads/profile/blame.h"

namespace bakewell {
namespace {

// The limit on cut and fill is held on a station's own plane, from which a blended surface may stray.
constexpr double climb_margin_m = 0.2;
// From an end that stops beside a centreline, to that centreline.
constexpr double steepest_crossfall = 0.5;

// In the middle of a junction one road's gradient is another's crossfall, so a mapped road can steepen less through it.
constexpr double steepest_through_junction = 0.33;

using GradientOf = double (*)(const Network&, int station);

double gradient_of_type(const Network& network, int station) {
  return network.road_of(station).design.type.gradient_limit_percent / 100;
}

double gradient_through_junction(const RoadDesign& design) {
  return std::clamp(steepest_through_junction, design.type.gradient_limit_percent / 100, design.steepest_gradient());
}

double gradient_limit(const Network& network, int station) {
  const RoadDesign& design = network.road_of(station).design;
  return network.junction_at(station) != nullptr ? gradient_through_junction(design) : design.steepest_gradient();
}

/// Calls `visit` with each next station, and the most that the surface may fall on the way.
template <class Carries, class Visit>
void for_each_step(const Network& network, int station, GradientOf gradient_of, const Carries& carries_paths,
                   const Visit& visit) {
  const auto fall_to_m = [&](int from, double chainage_m) {
    return gradient_of(network, from) * std::abs(network.frame(from).chainage_m - chainage_m);
  };
  const Span road = network.whole(network.road_at(station));
  for (const int next : {station - 1, station + 1}) {
    if (road.holds(next)) visit(next, fall_to_m(station, network.frame(next).chainage_m));
  }
  network.for_each_intersection(station, [&](const NamedIntersection& intersection,
                                             const NamedIntersection::Side& other) {
    if (!intersection.is_at_grade() || !carries_paths(network.number_of(other.road))) return;
    const NamedIntersection::Side& own = &other == &intersection.first ? intersection.second : intersection.first;
    const int next = network.station_at(other);
    const double gap_m = distance(frame_at(network.road_of(station).plan.frames, own.chainage_m).at,
                                  frame_at(network.road_of(next).plan.frames, other.chainage_m).at);
    visit(next, fall_to_m(station, own.chainage_m) + gap_m * steepest_crossfall + fall_to_m(next, other.chainage_m));
  });
}

class ClimbFinder {
 public:
  ClimbFinder(const Network& network, const WindowSolver::GroundOf& ground_of, const std::function<bool(int)>& is_gone)
      : network_(network), ground_of_(ground_of), is_gone_(is_gone) {}

  Refusals run(const Stations& tops) && {
    for (Stations path = worst_path(tops); !path.empty(); path = worst_path(tops)) refuse(path);
    return std::move(refusals_);
  }

 private:
  struct Reached {
    double floor_z = 0;  ///< The least that it can be.
    int from = -1;
  };

  bool carries_paths(int road) const {
    return network_.road(road).design.is_on_ground() && !refusals_.contains(road) && !is_gone_(road);
  }
  double ground_z(int station) const {
    return ground_of_(network_.road_at(station))[network_.index_of(station)].z.value();
  }
  double cut_or_fill_m(int station) const { return network_.road_of(station).design.cut_or_fill_m; }

  /// Dijkstra's search, from the highest floor down. It stops wherever a station's own floor is as high. Gives the
  /// path, from its foot, whose floor is most above the ceiling there. It is empty if none is.
  Stations worst_path(const Stations& tops) const {
    std::map<int, Reached> reached;
    std::priority_queue<std::tuple<double, int>> queue;
    for (const int top : tops) {
      if (!carries_paths(network_.road_at(top))) continue;
      reached[top] = {ground_z(top) - cut_or_fill_m(top)};
      queue.emplace(reached[top].floor_z, top);
    }
    int foot = -1;
    for (double worst_m = climb_margin_m; !queue.empty();) {
      const double floor_z = std::get<0>(queue.top());
      const int station = std::get<1>(queue.top());
      queue.pop();
      if (floor_z < reached.at(station).floor_z) continue;
      if (const double excess_m = floor_z - ground_z(station) - cut_or_fill_m(station); excess_m > worst_m) {
        worst_m = excess_m;
        foot = station;
      }
      for_each_step(
          network_, station, gradient_limit, [&](int road) { return carries_paths(road); },
          [&](int next, double fall_m) {
            const double known_z =
                reached.contains(next) ? reached.at(next).floor_z : ground_z(next) - cut_or_fill_m(next);
            if (floor_z - fall_m <= known_z) return;
            reached[next] = {floor_z - fall_m, station};
            queue.emplace(floor_z - fall_m, next);
          });
    }
    Stations path;
    for (int station = foot; station >= 0; station = reached.at(station).from) path.push_back(station);
    return path;
  }

  /// What one road has of a path.
  struct Leg {
    Stations stations;
    double length_m = 0;
    double excess_m = 0;  ///< By which the ground rises faster than the road may.
  };

  std::map<int, Leg> legs_of(const Stations& path) const {
    std::map<int, Leg> legs;
    for (size_t i = 1; i < path.size(); ++i) {
      if (network_.road_at(path[i]) != network_.road_at(path[i - 1])) continue;
      Leg& leg = legs[network_.road_at(path[i])];
      const double run_m = network_.gap_m(path[i - 1], path[i]);
      leg.stations.push_back(path[i]);
      leg.length_m += run_m;
      leg.excess_m += ground_z(path[i]) - ground_z(path[i - 1]) - gradient_limit(network_, path[i]) * run_m;
    }
    return legs;
  }

  void refuse(const Stations& path) {
    const std::map<int, Leg> legs = legs_of(path);
    std::map<int, double> excesses_m;
    double lacking_m = -cut_or_fill_m(path.front()) - cut_or_fill_m(path.back());
    for (const auto& [road, leg] : legs) {
      excesses_m[road] = leg.excess_m;
      lacking_m += leg.excess_m;
    }
    const int road = road_to_refuse(network_, excesses_m);
    const Leg& leg = legs.at(road);
    // Were this road alone to give way.
    const double needed_gradient =
        network_.road(road).design.steepest_gradient() + std::max(0.0, lacking_m) / leg.length_m;
    refusals_.emplace(
        road, forced_too_steep(network_, leg.stations[leg.stations.size() / 2], keys_of(legs), needed_gradient));
  }

  const Network& network_;
  const WindowSolver::GroundOf& ground_of_;
  const std::function<bool(int)>& is_gone_;
  Refusals refusals_;
};

/// For each of some stations, the others that are a step away and the most that the surface may fall on the way.
using Steps = std::vector<std::vector<std::pair<int, double>>>;

/// By their places in `stations`, which are sorted.
Steps steps_among(const Network& network, const Stations& stations) {
  const auto is_on_ground = [&](int road) { return network.road(road).design.is_on_ground(); };
  Steps steps(stations.size());
  for (size_t i = 0; i < stations.size(); ++i) {
    steps[i].reserve(2);
    for_each_step(network, stations[i], gradient_of_type, is_on_ground, [&](int next, double fall_m) {
      const auto found = std::lower_bound(stations.begin(), stations.end(), next);
      if (found != stations.end() && *found == next) steps[i].emplace_back(found - stations.begin(), fall_m);
    });
  }
  return steps;
}

/// For each station, the greatest of any station's height less the fall on the way from there.
std::vector<double> highest_floors(const Steps& steps, std::vector<double> heights) {
  std::priority_queue<std::pair<double, int>> queue;
  const auto spread_from = [&](int station) {
    for (const auto& [next, fall_m] : steps[station]) {
      if (heights[station] - fall_m > heights[next]) queue.emplace(heights[next] = heights[station] - fall_m, next);
    }
  };
  for (int station = 0; station < count_of(heights); ++station) spread_from(station);
  while (!queue.empty()) {
    const auto [z, station] = queue.top();
    queue.pop();
    if (z == heights[station]) spread_from(station);
  }
  return heights;
}

bool is_too_steep_after(const Network& network, const WindowSolver::GroundOf& ground_of, int station) {
  const Road& road = network.road_of(station);
  if (!road.design.is_on_ground() || station == network.whole(network.road_at(station)).last) return false;
  const std::vector<StationGround>& ground = ground_of(network.road_at(station));
  const double rise_m = ground[network.index_of(station) + 1].z.value() - ground[network.index_of(station)].z.value();
  return std::abs(rise_m) > gradient_of_type(network, station) * network.gap_m(station, station + 1);
}

}  // namespace

std::map<int, Envelope> envelopes_of(const Network& network, const WindowSolver::GroundOf& ground_of,
                                     const Stations& stations) {
  constexpr double reach_m = 250;
  constexpr double least_lack_m = 0.25;
  if (std::none_of(stations.begin(), stations.end(), [&](int i) { return is_too_steep_after(network, ground_of, i); }))
    return {};
  Stations near = keys_of(distances_from(network, stations, reach_m, Across::intersections));
  std::erase_if(near, [&](int i) { return !network.road_of(i).design.is_on_ground(); });
  std::vector<double> ground;
  std::vector<double> upside_down;
  for (const int i : near)
    upside_down.push_back(-ground.emplace_back(ground_of(network.road_at(i))[network.index_of(i)].z.value()));
  const Steps steps = steps_among(network, near);
  const std::vector<double> floors = highest_floors(steps, ground);
  const std::vector<double> ceilings = highest_floors(steps, upside_down);
  std::map<int, Envelope> envelopes;
  for (const int station : stations) {
    if (!network.road_of(station).design.is_on_ground()) continue;
    const size_t i = std::lower_bound(near.begin(), near.end(), station) - near.begin();
    if (floors[i] + ceilings[i] > least_lack_m) envelopes[station] = {floors[i], -ceilings[i]};
  }
  return envelopes;
}

Refusals refuse_impossible_climbs(const Network& network, const WindowSolver::GroundOf& ground_of, const Stations& tops,
                                  const std::function<bool(int road)>& is_gone) {
  return ClimbFinder(network, ground_of, is_gone).run(tops);
}

Stations possible_tops(const RoadPlan& plan, const RoadDesign& design, const std::vector<StationGround>& ground) {
  Stations tops;
  if (!design.is_on_ground()) return tops;
  for (int i = 1; i < count_of(ground); ++i) {
    const double run_m =
        plan.frames[plan.station_frames[i]].chainage_m - plan.frames[plan.station_frames[i - 1]].chainage_m;
    const double rise_m = ground[i].z.value() - ground[i - 1].z.value();
    if (std::abs(rise_m) > gradient_through_junction(design) * run_m) tops.push_back(rise_m > 0 ? i : i - 1);
  }
  sort_unique(tops);
  return tops;
}

}  // namespace bakewell
