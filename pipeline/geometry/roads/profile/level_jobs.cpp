#include "geometry/roads/profile/level_jobs.h"

#include <algorithm>
#include <map>

#include "geometry/roads/profile/headroom.h"
#include "geometry/roads/profile/ride.h"

namespace bakewell {
namespace {

constexpr double bridge_smoothing_m = 20;

}  // namespace

LevelJobs::LevelJobs(const Network& network, const std::vector<StationGround>& ground, const RoadLimits& limits,
                     const LevelRunner& runner)
    : network_(network),
      ground_(ground),
      limits_(limits),
      runner_(runner),
      links_(network.contacts),
      pins_(network.stations.size()) {
  for (const GradeSeparation& separation : network.separations) {
    links_[separation.upper].push_back(separation.lower);
    links_[separation.lower].push_back(separation.upper);
  }
  for (int road = 0; road < count_of(network.roads); ++road) {
    for (const Pin& pin : network.roads[road].plan.pins)
      pins_[network.station_at({road, pin.chainage_m})].push_back(pin);
  }
}

ProfileStation LevelJobs::describe(int i) const {
  const StationRole& role = network_.roles[i];
  const RoadDesign& design = network_.road_of(i).design;
  const RoadType& type = design.type;
  return {.station = network_.stations[i],
          .ground = ground_[i],
          .limits = {type.gradient_limit_percent / 100,
                     (role.on_platform ? limits_.junction_crossfall_percent : limits_.crossfall_percent) / 100,
                     design.is_on_ground() ? type.smoothing_m : std::max(bridge_smoothing_m, type.smoothing_m),
                     0.01 / type.curves.crest_k, 0.01 / type.curves.sag_k, role.gives_way ? 0 : ride_curvature(type),
                     design.cut_or_fill_m},
          .pins = pins_[i],
          .bank = role.bank,
          .structure = design.structure,
          .depth_m = design.is_tunnel() ? wanted_depth_m(network_, i, limits_) : 0,
          .tilt_blend = role.tilt_blend,
          .major = role.major,
          .loose_end = role.loose_end};
}

ProfileSolution LevelJobs::solve(AssetId asset, const char* step, const Stations& stations, const Adjust& adjust,
                                 bool stops_at_trouble) const {
  LevelJob job{std::move(asset),
               step,
               {.headroom_m = limits_.headroom_m + limits_.skirt_m,
                .least_headroom_m = limits_.least_headroom_m,
                .stops_at_trouble = stops_at_trouble}};
  job.problem.stations.reserve(stations.size());
  std::map<int, int> patches;
  for (size_t k = 0; k < stations.size(); ++k) {
    const int i = stations[k];
    ProfileStation& station = job.problem.stations.emplace_back(describe(i));
    station.follows = k > 0 && stations[k - 1] == i - 1 && network_.roles[i - 1].road == network_.roles[i].road;
    if (network_.roles[i].patch >= 0)
      station.patch = patches.try_emplace(network_.roles[i].patch, count_of(patches)).first->second;
    if (adjust) adjust(i, station);
  }
  const auto local = [&](int i) {
    if (i < 0) return -1;
    const auto found = std::lower_bound(stations.begin(), stations.end(), i);
    return found != stations.end() && *found == i ? static_cast<int>(found - stations.begin()) : -1;
  };
  for (size_t k = 0; k < stations.size(); ++k)
    job.problem.stations[k].runs_on_at = local(network_.roles[stations[k]].runs_on_at);
  for (int k = 0; k < count_of(stations); ++k) {
    if (links_[stations[k]].empty()) continue;
    for (const GradeSeparation& separation : network_.separations_under(stations[k])) {
      if (local(separation.lower) >= 0)
        job.problem.separations.push_back({k, local(separation.lower), separation.over_carriageway});
    }
  }
  ProfileSolution solution = runner_.solve(job);
  for (Violation& violation : solution.violations) violation.station = stations[violation.station];
  for (int& station : solution.jolts) station = stations[station];
  return solution;
}

LevelWindow LevelJobs::window_round(const Stations& seeds, double radius_m) const {
  LevelWindow window{radius_m, distances_from(network_, seeds, radius_m + LevelWindow::rim_m, links_)};
  window.stations = keys_of(window.distances);
  return window;
}

AssetId LevelJobs::asset_at(const Stations& stations) const {
  for (const int i : stations) {
    if (const int junction = network_.roles[i].junction; junction >= 0)
      return junction_id(network_.junctions[junction].name);
  }
  return road_id(network_.road_of(stations.front()).name);
}

}  // namespace bakewell
