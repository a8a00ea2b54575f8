#include "kinds/road/settling/profile_units.h"

#include <map>

#include "geometry/roads/profile/climbs.h"
#include "geometry/roads/profile/clusters.h"
#include "geometry/roads/profile/low_crossings.h"
#include "geometry/roads/profile/open_road.h"
#include "geometry/roads/profile/refit.h"

namespace bakewell {
namespace {

constexpr int profile_version = 10;

ProfileSolution solve_problem(StepContext& /*step*/, const ProfileProblem& problem) { return solve_profile(problem); }

WindowSolver::GroundOf ground_of(RoadView& view) {
  return [&view, known = std::map<int, const std::vector<StationGround>*>()](
             int road) mutable -> const std::vector<StationGround>& {
    const std::vector<StationGround>*& ground = known[road];
    if (ground == nullptr) ground = &view.get(ground_index, view.network.road(road).name);
    return *ground;
  };
}

WindowSolver solver_of(RoadView& view) {
  const auto solve = [&view](const ProfileJob& job) {
    view.wait_if_any_is_refused(job.roads);
    return view.build.engine.run(job.asset, Step({job.step, profile_version}, solve_problem), job.problem).value;
  };
  return {view.network, view.standards.road_limits, ground_of(view), solve};
}

/// As the parts have settled them.
Elevations cluster_elevations(RoadView& view) {
  return [&view, parts = std::map<Cell, const NamedElevations*>()](int station) mutable {
    const Cell part = part_at(view.network.frame(station).at);
    const NamedElevations*& settled = parts[part];
    if (settled == nullptr) settled = &view.get(part_elevations_index, layered_key(colour_of(part), part));
    return settled->at(view.network.road_of(station).name).at(view.network.index_of(station));
  };
}

NamedElevations by_name(const Network& network, const std::map<int, Elevation>& elevations) {
  NamedElevations named;
  for (const auto& [station, elevation] : elevations)
    named[network.road_of(station).name].emplace(network.index_of(station), elevation);
  return named;
}

/// For the refits of that round. `layer` is that of the refit which has left them, or else -1.
void put_troubles(RoadView& view, const std::vector<Trouble>& troubles, int round, int layer) {
  for (const auto& [station, breaks_a_limit] : troubles) {
    const Cell cell = refit_cell_at(view.network.frame(station).at, round);
    view.round.put(troubles_index, layered_key(round * colour_count + colour_of(cell), cell),
                   {view.network.name_of(station), breaks_a_limit, layer});
  }
}

}  // namespace

void judge_climbs_unit(RoadView& view, const std::string& key) {
  const auto is_gone = [&view, known = std::map<int, bool>()](int road) mutable {
    const auto [entry, is_new] = known.try_emplace(road);
    if (is_new) entry->second = view.round.is_being_dropped(view.network.road(road).name);
    return entry->second;
  };
  view.refuse(refuse_impossible_climbs(view.network, ground_of(view), view.stations_of_part(tops_index, key), is_gone));
}

void solve_clusters_unit(RoadView& view, const std::string& key) {
  const Stations own = view.stations_of_part(part_stations_index, key);
  const ProfileOutcome outcome = solve_cluster_part(solver_of(view), own, cluster_elevations(view));
  if (!outcome.refusals.empty()) return view.refuse(outcome.refusals);
  view.put(part_elevations_index, key, by_name(view.network, outcome.elevations));
  put_troubles(view, outcome.troubles, 0, -1);
}

void solve_open_road_unit(RoadView& view, const std::string& name) {
  const ProfileOutcome outcome =
      solve_open_road(solver_of(view), view.network.number_of(name), cluster_elevations(view));
  std::vector<Elevation> profile;
  profile.reserve(outcome.elevations.size());
  for (const auto& [station, elevation] : outcome.elevations) profile.push_back(elevation);
  view.put(profiles_index, name, std::move(profile));
  put_troubles(view, outcome.troubles, 0, -1);
}

void refit_unit(RoadView& view, const std::string& key) {
  const int layer = layer_of_key(key);
  const int round = layer / colour_count;
  ProfileReader profiles(view, layer);
  std::vector<Trouble> troubles;
  for (const NamedTrouble& trouble : view.round.entries(troubles_index, key)) {
    const int station = view.network.station_named(trouble.station);
    if (profiles.layer_at(station) <= trouble.since_layer) troubles.push_back({station, trouble.breaks_a_limit});
  }
  const ProfileOutcome outcome = refit(solver_of(view), round, std::move(troubles), profiles.elevations());
  if (!outcome.refusals.empty()) return view.refuse(outcome.refusals);
  for (auto& [road, elevations] : by_name(view.network, outcome.elevations))
    view.round.put(refits_index, road, {layer, view.values.keep(std::move(elevations))});
  put_troubles(view, outcome.troubles, round + 1, layer);
}

void judge_headroom_unit(RoadView& view, const std::string& name) {
  ProfileReader profiles(view);
  // The search for a remedy waits if any road near the crossing is being refused, so this does too.
  view.refuse(refuse_low_crossings(solver_of(view), view.network.number_of(name), profiles.elevations()));
}

}  // namespace bakewell
