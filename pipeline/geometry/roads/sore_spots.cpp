#include "geometry/roads/sore_spots.h"

#include <algorithm>
#include <iterator>

#include "geometry/roads/blame.h"

namespace bakewell {
namespace {

constexpr size_t large_knot_stations = 2000;

/// The window asks less than its knot does, so a limit that breaks in it would break there too.
std::vector<Strain> strains_round(const LevelJobs& jobs, const Stations& knot, Vec2 spot, double radius_m) {
  const Network& network = jobs.network();
  Stations inside;
  std::copy_if(knot.begin(), knot.end(), std::back_inserter(inside),
               [&](int i) { return distance(network.stations[i].rib.at, spot) <= radius_m; });
  if (inside.empty()) return {};
  const LevelWindow window = jobs.window_round(inside, 0);
  const auto spare_the_rim = [&](int i, LevelStation& station) { station.judged = window.is_judged(i); };
  std::vector<Strain> strains = jobs.solve(jobs.asset_at(inside), "refit", window.stations, spare_the_rim).strains;
  std::erase_if(strains, [&](const Strain& strain) { return !window.is_free(strain.station); });
  return strains;
}

}  // namespace

bool is_large_knot(const Stations& knot) { return knot.size() > large_knot_stations; }

std::vector<Vec2> places_of(const std::map<int, RoadRefusal>& refusals) {
  std::vector<Vec2> places;
  places.reserve(refusals.size());
  for (const auto& [road, refusal] : refusals) places.push_back(refusal.at);
  return places;
}

std::map<int, RoadRefusal> try_sore_spots(const LevelJobs& jobs, const std::vector<Stations>& knots,
                                          const std::vector<Vec2>& spots, double radius_m, const ForEach& for_each) {
  std::vector<std::vector<Strain>> by_spot(spots.size());
  for_each(spots.size(), [&](size_t spot) {
    for (const Stations& knot : knots) {
      if (is_large_knot(knot)) append(by_spot[spot], strains_round(jobs, knot, spots[spot], radius_m));
    }
  });
  std::vector<Strain> strains;
  for (const std::vector<Strain>& found : by_spot) append(strains, found);
  return blame_each(jobs.network(), std::move(strains), jobs.links());
}

}  // namespace bakewell
