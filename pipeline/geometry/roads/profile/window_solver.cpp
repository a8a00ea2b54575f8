#include "geometry/roads/profile/window_solver.h"

#include <algorithm>
#include <unordered_map>

#include "geometry/roads/profile/climbs.h"
#include "geometry/roads/profile/headroom.h"
#include "geometry/roads/profile/ride.h"

namespace bakewell {
namespace {

constexpr double bridge_smoothing_m = 20;
constexpr double least_lookahead_m = 64;
constexpr double ramp_lookahead_m = 160;
constexpr double most_lookahead_m = 300;
// A window holds a vertical curve through this change of gradient.
constexpr double lookahead_gradient_change = 0.14;
// Of a climb's cut or fill, for its vertical curves and the margins of its limits.
constexpr double climb_slack_m = 1;

/// By station: its place in the problem.
using Places = std::unordered_map<int, int>;

/// Whether its road goes on outside the window.
bool is_cut_off(const Network& network, const Places& places, int station) {
  const Span road = network.whole(network.road_at(station));
  const auto is_outside = [&](int next) { return road.holds(next) && !places.contains(next); };
  return is_outside(station - 1) || is_outside(station + 1);
}

/// Only as far as the window shows them. Stations that blend are in contact, so that is far enough.
void number_patches(const Network& network, const Stations& stations, const Places& places, ProfileProblem& problem) {
  UnionFind patches(stations.size());
  for (int k = 0; k < count_of(stations); ++k) {
    if (!network.role(stations[k]).in_patch) continue;
    if (problem.stations[k].follows && network.role(stations[k - 1]).in_patch) patches.join(k, k - 1);
    network.for_each_paired(network.overlaps(stations[k]).contacts, stations[k], [&](int other) {
      if (const auto place = places.find(other); place != places.end()) patches.join(k, place->second);
    });
  }
  for (int k = 0; k < count_of(stations); ++k) {
    if (network.role(stations[k]).in_patch) problem.stations[k].patch = patches.leader(k);
  }
}

/// Measures each run from its own start, so that an edit farther back along the road leaves the problem the same. Only
/// the start of a road stays at 0.
void rebase_chainages(std::vector<ProfileStation>& stations) {
  double origin_m = 0;
  for (ProfileStation& station : stations) {
    double& chainage_m = station.station.frame.chainage_m;
    if (!station.follows) origin_m = chainage_m == 0 ? 0 : chainage_m - 1;
    chainage_m -= origin_m;
    for (Pin& pin : station.pins) pin.chainage_m = round_chainage(pin.chainage_m - origin_m);
  }
}

}  // namespace

std::vector<Pin> WindowSolver::pins_at(int station) const {
  const int road = network.road_at(station);
  if (network.road(road).plan.pins.empty()) return {};
  const auto [entry, is_new] = pins_.try_emplace(road);
  if (is_new) {
    for (const Pin& pin : network.road(road).plan.pins)
      entry->second.emplace(network.station_at(Touch{road, pin.chainage_m}), pin);
  }
  std::vector<Pin> pins;
  for (auto [pin, end] = entry->second.equal_range(station); pin != end; ++pin) pins.push_back(pin->second);
  return pins;
}

ProfileStation WindowSolver::describe(int station) const {
  const StationRole& role = network.role(station);
  const RoadDesign& design = network.road_of(station).design;
  const RoadType& type = design.type;
  return {
      .station = network.station(station),
      .ground = ground_of(network.road_at(station))[network.index_of(station)],
      .limits = {.gradient = type.gradient_limit_percent / 100,
                 .crossfall = (role.on_platform ? limits.junction_crossfall_percent : limits.crossfall_percent) / 100,
                 .smoothing_m =
                     design.is_on_ground() ? type.smoothing_m : std::max(bridge_smoothing_m, type.smoothing_m),
                 .crest_curvature = 0.01 / type.curves.crest_k,
                 .sag_curvature = 0.01 / type.curves.sag_k,
                 .ride_curvature = role.gives_way ? 0 : ride_curvature(type),
                 .cut_or_fill_m = design.cut_or_fill_m,
                 .desirable_gradient = type.desirable_gradient_percent / 100,
                 .steepest_gradient = design.steepest_gradient()},
      .pins = pins_at(station),
      .bank = role.bank,
      .structure = design.structure,
      .depth_m = design.is_tunnel() ? wanted_depth_m(network, station, limits) : 0,
      .tilt_blend = role.tilt_blend,
      .major = role.major,
      .on_platform = role.on_platform,
      .loose_end = network.is_loose_end(station)};
}

WindowProfile WindowSolver::solve(AssetId asset, const char* step, Stations stations, const Adjust& adjust,
                                  bool is_wide) const {
  network.sort_by_name(stations);
  Places places;
  for (int k = 0; k < count_of(stations); ++k) places.emplace(stations[k], k);
  const auto place_of = [&](std::optional<int> station) {
    return station && places.contains(*station) ? places.at(*station) : -1;
  };

  const std::map<int, Envelope> envelopes = envelopes_of(network, ground_of, stations);
  ProfileJob job{std::move(asset),
                 step,
                 {.headroom_m = limits.headroom_m + limits.skirt_m, .least_headroom_m = limits.least_headroom_m}};
  ProfileProblem& problem = job.problem;
  problem.stations.reserve(stations.size());
  for (int k = 0; k < count_of(stations); ++k) {
    const int i = stations[k];
    const bool is_on_same_road = k > 0 && network.road_at(stations[k - 1]) == network.road_at(i);
    if (!is_on_same_road) job.roads.push_back(network.road_of(i).name);
    ProfileStation& station = problem.stations.emplace_back(describe(i));
    station.follows = is_on_same_road && stations[k - 1] == i - 1;
    station.runs_on_at = place_of(network.runs_on_at(i));
    if (adjust) adjust(i, station);
    if (const auto envelope = envelopes.find(i); envelope != envelopes.end()) {
      station.steepens = envelope->second.cut_or_fill_m() > station.limits.cut_or_fill_m - climb_slack_m;
      // It would otherwise sink back to the ground, and leave the next window too much to climb.
      if (!station.held && is_cut_off(network, places, i)) station.guide_z = round_mm(envelope->second.middle_z());
    }
    problem.has_wider_window |= station.held && !is_wide;
    for (const GradeSeparation& separation : separations_under(network, {network.road_at(i), i, i})) {
      if (places.contains(separation.lower))
        problem.separations.push_back({k, places.at(separation.lower), separation.over_carriageway});
    }
  }
  number_patches(network, stations, places, problem);
  rebase_chainages(problem.stations);

  ProfileSolution solution = solve_(job);
  WindowProfile profile{.violations = std::move(solution.violations),
                        .rough_rides = std::move(solution.rough_rides),
                        .gave_up_ride = solution.gave_up_ride};
  for (size_t k = 0; k < stations.size(); ++k) profile.elevations.emplace(stations[k], solution.elevations[k]);
  for (Violation& violation : profile.violations) violation.station = stations[violation.station];
  for (int& station : profile.rough_rides) station = stations[station];
  return profile;
}

double WindowSolver::lookahead_m(int station) const {
  const RoadDesign& design = network.road_of(station).design;
  const double curve_m = lookahead_gradient_change / ride_curvature(design.type);
  return std::clamp(curve_m, design.is_on_ground() ? least_lookahead_m : ramp_lookahead_m, most_lookahead_m);
}

}  // namespace bakewell
