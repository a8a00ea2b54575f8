#include "geometry/roads/profile/sore_spots.h"

#include <algorithm>
#include <iterator>

#include "geometry/roads/profile/blame.h"

namespace bakewell {
namespace {

constexpr size_t large_knot_stations = 2000;

/// The window asks less than its knot does, so a limit that breaks in it would break there too.
std::vector<Violation> violations_round(const LevelJobs& jobs, const Stations& knot, Vec2 spot, double radius_m) {
  const Network& network = jobs.network();
  Stations inside;
  std::copy_if(knot.begin(), knot.end(), std::back_inserter(inside),
               [&](int i) { return distance(network.stations[i].frame.at, spot) <= radius_m; });
  if (inside.empty()) return {};
  const LevelWindow window = jobs.window_round(inside, 0);
  const auto spare_the_rim = [&](int i, ProfileStation& station) { station.judged = window.is_judged(i); };
  std::vector<Violation> violations =
      jobs.solve(jobs.asset_at(inside), "refit", window.stations, spare_the_rim).violations;
  std::erase_if(violations, [&](const Violation& violation) { return !window.is_free(violation.station); });
  return violations;
}

}  // namespace

bool is_large_knot(const Stations& knot) { return knot.size() > large_knot_stations; }

std::vector<Vec2> places_of(const Refusals& refusals) {
  std::vector<Vec2> places;
  places.reserve(refusals.size());
  for (const auto& [road, refusal] : refusals) places.push_back(refusal.at);
  return places;
}

Refusals try_sore_spots(const LevelJobs& jobs, const std::vector<Stations>& knots, const std::vector<Vec2>& spots,
                        double radius_m, const ForEach& for_each) {
  std::vector<std::vector<Violation>> by_spot(spots.size());
  for_each(spots.size(), [&](size_t spot) {
    for (const Stations& knot : knots) {
      if (is_large_knot(knot)) append(by_spot[spot], violations_round(jobs, knot, spots[spot], radius_m));
    }
  });
  std::vector<Violation> violations;
  for (const std::vector<Violation>& found : by_spot) append(violations, found);
  return blame_each(jobs.network(), std::move(violations), jobs.links());
}

}  // namespace bakewell
