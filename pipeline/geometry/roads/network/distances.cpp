#include "geometry/roads/network/distances.h"

#include <queue>

namespace bakewell {

Distances distances_within(const Network& network, const Distances& seeds, double limit_m, Across across,
                           const std::function<bool(int)>& is_barrier) {
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  std::vector<double> best_m;
  Stations reached;
  const auto offer = [&](int station, double distance_m) {
    if (station >= count_of(best_m))
      best_m.resize(static_cast<size_t>(network.whole(network.road_at(station)).last) + 1, infinity);
    if (distance_m > limit_m || best_m[station] <= distance_m) return;
    if (std::exchange(best_m[station], distance_m) == infinity) reached.push_back(station);
    queue.emplace(distance_m, station);
  };
  for (const auto& [station, distance_m] : seeds) offer(station, distance_m);
  while (!queue.empty()) {
    const double distance_m = queue.top().first;
    const int station = queue.top().second;
    queue.pop();
    if (best_m[station] < distance_m || (is_barrier && is_barrier(station))) continue;
    const auto step_to = [&](int other) {
      if (other >= count_of(best_m) || best_m[other] > distance_m)
        offer(other, distance_m + network.gap_m(station, other));
    };
    const Span road = network.whole(network.road_at(station));
    if (station > road.first) step_to(station - 1);
    if (station < road.last) step_to(station + 1);
    if (across == Across::intersections) {
      network.for_each_intersection(station, [&](const NamedIntersection& intersection, const auto& other) {
        if (intersection.is_at_grade()) step_to(network.station_at(other));
      });
      continue;
    }
    const Overlaps& overlaps = network.overlaps(station);
    for (const StationPairs* pairs : {&overlaps.contacts, &overlaps.below, &overlaps.above})
      network.for_each_paired(*pairs, station, step_to);
  }
  std::sort(reached.begin(), reached.end());
  Distances found;
  for (const int station : reached) found.emplace_hint(found.end(), station, best_m[station]);
  return found;
}

Distances distances_from(const Network& network, const Stations& seeds, double limit_m, Across across) {
  Distances starts;
  for (const int seed : seeds) starts.emplace_hint(starts.end(), seed, 0);
  return distances_within(network, starts, limit_m, across);
}

}  // namespace bakewell
