#include "geometry/roads/profile/low_crossings.h"

#include <algorithm>
#include <cmath>

#include "geometry/roads/profile/blame.h"
#include "geometry/roads/profile/headroom.h"

namespace bakewell {
namespace {

constexpr double trial_window_m = 300;
constexpr double steepest_trial_gradient = 0.4;
constexpr double trial_margin_m = 0.3;
constexpr double kept_pin_m = 0.1;

class RemedyFinder {
 public:
  RemedyFinder(const WindowSolver& solver, const Headroom& gap, const Elevations& elevations)
      : solver_(solver),
        network_(solver.network),
        gap_(gap),
        elevations_(elevations),
        stations_(keys_of(distances_from(network_, {gap.upper_station}, trial_window_m + rim_m, Across::overlaps))) {}

  /// The least change that is found to give the crossing its height.
  refused::HeadroomRemedy find() const {
    // Where the steepest gives no room, no other gradient need be tried.
    const auto steepest = try_change(steepest_trial_gradient, false);
    std::vector<std::pair<double, bool>> changes;
    if (steepest) changes = {{0.12, false}, {0.18, false}, {0.25, false}};
    const auto has_pins = [&](int i) { return !network_.road_of(i).plan.pins.empty(); };
    if (std::any_of(stations_.begin(), stations_.end(), has_pins))
      changes.insert(changes.end(), {{0.0, true}, {0.25, true}});
    for (const auto& [gradient, without_pins] : changes) {
      if (const auto remedy = try_change(gradient, without_pins); remedy && !remedy->empty()) return *remedy;
    }
    return steepest.value_or(refused::HeadroomRemedy{});
  }

 private:
  /// Nothing if the crossing still lacks its height.
  std::optional<refused::HeadroomRemedy> try_change(double gradient, bool without_pins) const {
    const AssetId asset = road_id(network_.road(gap_.upper_road).name);
    const WindowProfile trial = solver_.solve(asset, "refit", stations_, [&](int /*number*/, ProfileStation& station) {
      if (without_pins) station.pins.clear();
      station.limits.gradient = std::max(station.limits.gradient, gradient);
    });
    const auto tried = [&](int i) { return trial.elevations.contains(i) ? trial.elevations.at(i) : elevations_(i); };
    for (const Headroom& gap : measure_headroom(network_, gap_.upper_road, tried, solver_.limits)) {
      if (gap.lower_road == gap_.lower_road && gap.surface_gap_m < solver_.limits.least_headroom_m + trial_margin_m)
        return std::nullopt;
    }
    if (!trial.violations.empty()) return std::nullopt;
    return refused::HeadroomRemedy{without_pins ? roads_off_their_pins(trial) : Names{}, gradients_over_limit(trial)};
  }

  Names roads_off_their_pins(const WindowProfile& trial) const {
    std::vector<int> roads;
    roads.reserve(stations_.size());
    for (const int i : stations_) roads.push_back(network_.road_at(i));
    sort_unique(roads);
    Names names;
    for (const int road : roads) {
      for (const Pin& pin : network_.road(road).plan.pins) {
        const auto found = trial.elevations.find(network_.station_at(Touch{road, pin.chainage_m}));
        if (found != trial.elevations.end() && std::abs(found->second.z - pin.z) > kept_pin_m)
          names.push_back(network_.road(road).name);
      }
    }
    sort_unique(names);
    return names;
  }

  std::map<std::string, double> gradients_over_limit(const WindowProfile& trial) const {
    std::map<std::string, double> steepest_percent;
    for (const auto& [i, elevation] : trial.elevations) {
      if (network_.index_of(i) == 0 || !trial.elevations.contains(i - 1)) continue;
      const double percent = std::abs(elevation.z - trial.elevations.at(i - 1).z) / network_.gap_m(i - 1, i) * 100;
      const Road& road = network_.road_of(i);
      if (percent > road.design.type.gradient_limit_percent)
        steepest_percent[road.name] = std::max(steepest_percent[road.name], percent);
    }
    return steepest_percent;
  }

  const WindowSolver& solver_;
  const Network& network_;
  const Headroom& gap_;
  const Elevations& elevations_;
  Stations stations_;
};

/// The bridge or the tunnel, or else the less important of two approaches.
bool is_lower_refused(const Network& network, const Headroom& gap) {
  const RoadDesign& upper = network.road(gap.upper_road).design;
  const RoadDesign& lower = network.road(gap.lower_road).design;
  if (!upper.is_on_ground() || !lower.is_on_ground()) return !upper.is_bridge() && lower.is_tunnel();
  return road_to_refuse(network, {{gap.upper_road, 1}, {gap.lower_road, 1}}) != gap.upper_road;
}

}  // namespace

Refusals refuse_low_crossings(const WindowSolver& solver, int road, const Elevations& elevations) {
  const Network& network = solver.network;
  const RoadLimits& limits = solver.limits;
  Refusals refusals;
  for (const Headroom& gap : measure_headroom(network, road, elevations, limits)) {
    if (gap.surface_gap_m >= limits.least_headroom_m || refusals.contains(road)) continue;
    const Road& upper = network.road(road);
    const Road& lower = network.road(gap.lower_road);
    const bool is_lower = is_lower_refused(network, gap);
    refused::NoHeadroom cause{.other_road = is_lower ? upper.name : lower.name,
                              .passes_under = is_lower,
                              .surface_gap_m = gap.surface_gap_m,
                              .least_gap_m = limits.least_headroom_m,
                              .full_gap_m = limits.headroom_m + limits.skirt_m,
                              .remedy = RemedyFinder(solver, gap, elevations).find()};
    for (const Road* one : {&upper, &lower}) {
      if (!one->design.is_on_ground()) cause.structures.emplace_back(one->name, one->design.structure);
    }
    refusals.emplace(is_lower ? gap.lower_road : road, Refusal{gap.at, std::move(cause)});
  }
  return refusals;
}

}  // namespace bakewell
