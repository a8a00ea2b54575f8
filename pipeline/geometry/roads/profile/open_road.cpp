#include "geometry/roads/profile/open_road.h"

#include <algorithm>
#include <numeric>

namespace bakewell {
namespace {

// No row of the problem reaches across this many held stations, so the road on each side of them is solved apart.
constexpr int parting_stations = 12;

/// Each has the held stations at its ends. A road that touches itself, as a ring does, stays whole.
std::vector<Span> independent_stretches(const Network& network, int road) {
  const Span whole = network.whole(road);
  const StationPairs& contacts = network.layout(road).overlaps.contacts;
  const bool touches_itself =
      std::any_of(contacts.runs.begin(), contacts.runs.end(),
                  [&](const StationPairs::Run& run) { return !network.role(whole.first + run.own).in_cluster; });
  std::vector<Span> stretches;
  for (int i = whole.first; i <= whole.last; ++i) {
    if (network.role(i).in_cluster) continue;
    if (touches_itself) return {whole};
    if (stretches.empty() || i - stretches.back().last > parting_stations) stretches.push_back({road, i, i});
    stretches.back().last = i;
  }
  for (Span& span : stretches)
    span = {road, std::max(whole.first, span.first - parting_stations),
            std::min(whole.last, span.last + parting_stations)};
  return stretches;
}

}  // namespace

ProfileOutcome solve_open_road(const WindowSolver& solver, int road, const Elevations& clusters) {
  const Network& network = solver.network;
  ProfileOutcome outcome;
  for (int i = network.whole(road).first; i <= network.whole(road).last; ++i) {
    if (network.role(i).in_cluster) outcome.elevations.emplace(i, clusters(i));
  }
  const auto hold_clusters = [&](int i, ProfileStation& station) {
    if (!network.role(i).in_cluster) return;
    station.held = outcome.elevations.at(i);
    station.judged = network.contacts(i).empty();
  };
  for (const Span& stretch : independent_stretches(network, road)) {
    Stations stations(static_cast<size_t>(stretch.last - stretch.first + 1));
    std::iota(stations.begin(), stations.end(), stretch.first);
    WindowProfile profile = solver.solve(road_id(network.road(road).name), "level", stations, hold_clusters);
    outcome.elevations.merge(profile.elevations);
    for (const Violation& violation : profile.violations) {
      if (violation.is_broken) outcome.troubles.push_back({violation.station, true});
    }
    for (const int i : profile.rough_rides) outcome.troubles.push_back({i, false});
  }
  return outcome;
}

}  // namespace bakewell
