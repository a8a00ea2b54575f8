#include "geometry/roads/network.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <queue>
#include <utility>

#include "core/box_index.h"
#include "core/groups.h"
#include "core/text.h"
#include "geometry/roads/banking.h"
#include "geometry/roads/junctions.h"
#include "geometry/roads/platforms.h"
#include "geometry/roads/ribs.h"
#include "geometry/roads/storeys.h"

namespace bakewell {
namespace {

// Profiles nearer than this are one surface.
constexpr double contact_margin_m = 1;
constexpr int patch_margin_stations = 2;
constexpr int stations_a_run = 6;

void add_stations(Network& network, const RoadLimits& limits, const ForEach& for_each) {
  network.first_station = {0};
  for (const Road& road : network.roads)
    network.first_station.push_back(network.first_station.back() + count_of(road.plan.station_ribs));
  network.stations.resize(static_cast<size_t>(network.first_station.back()));
  network.roles.resize(network.stations.size());
  for_each(network.roads.size(), [&](size_t road) {
    const RoadPlan& plan = network.roads[road].plan;
    const std::vector<Banking> banking = bank_road(plan, network.roads[road].design, limits);
    const int count = count_of(plan.station_ribs);
    const auto chainage_m = [&](int i) { return plan.ribs[plan.station_ribs[std::clamp(i, 0, count - 1)]].chainage_m; };
    for (int i = 0; i < count; ++i) {
      const Rib& rib = plan.ribs[plan.station_ribs[i]];
      const int station = network.first_station[road] + i;
      network.stations[station] = {rib, (chainage_m(i + 1) - chainage_m(i - 1)) / 2, rib.outer_m(), 1,
                                   banking[i].camber};
      network.roles[station] = {.road = static_cast<int>(road),
                                .rib = plan.station_ribs[i],
                                .bank = banking[i].crossfall,
                                .loose_end = i == 0 || i == count - 1};
    }
  });
  for (const Meeting& meeting : network.meetings) {
    if (meeting.kind == Meeting::Kind::overpass) continue;
    for (const Touch touch : {meeting.first, meeting.second})
      network.roles[network.station_at(touch)].loose_end = false;
    if (!meeting.runs_on) continue;
    network.roles[network.station_at(meeting.first)].runs_on_at = network.station_at(meeting.second);
    network.roles[network.station_at(meeting.second)].runs_on_at = network.station_at(meeting.first);
  }
}

void add_stack(const Network& network, int upper, int lower, std::vector<Stack>& stacks) {
  const Rib& deck = network.stations[upper].rib;
  const Rib& below = network.stations[lower].rib;
  const double gap_m = distance_to_segment(deck.across(-deck.outer_m()), deck.across(deck.outer_m()), below.at);
  if (gap_m < below.outer_m() + 1) stacks.push_back({upper, lower, gap_m < below.half_width_m});
}

/// Once a platform has widened it, with the margin of a contact.
double widest_reach_m(const Network& network, int station) {
  return network.stations[station].reach_m + junction_reach_m + contact_margin_m;
}

/// For each station, those that could touch it once platforms have widened both, but for the ones just along its road.
std::vector<std::vector<int>> find_neighbours(const Network& network, const ForEach& for_each) {
  // Runs of stations are indexed, as most have only their own road near them.
  BoxIndex index(64);
  std::vector<Span> runs;
  std::vector<Box> areas;
  for (int road = 0; road < count_of(network.roads); ++road) {
    const Span whole = network.whole(road);
    for (int first = whole.first; first <= whole.last; first += stations_a_run) {
      runs.push_back({road, first, std::min(first + stations_a_run - 1, whole.last)});
      Box& area = areas.emplace_back();
      for (int i = first; i <= runs.back().last; ++i)
        area.add(Box::around(network.stations[i].rib.at, widest_reach_m(network, i)));
      index.add(area);
    }
  }
  std::vector<std::vector<int>> neighbours(network.stations.size());
  const auto add_pairs = [&](const Span& own, const Span& other) {
    for (int a = own.first; a <= own.last; ++a) {
      for (int b = other.first; b <= other.last; ++b) {
        const double gap_m = network.gap_m(a, b);
        const double along_m = std::abs(network.stations[a].rib.chainage_m - network.stations[b].rib.chainage_m);
        const bool just_along = own.road == other.road && along_m <= 1.45 * gap_m;
        if (!just_along && gap_m <= widest_reach_m(network, a) + widest_reach_m(network, b)) neighbours[a].push_back(b);
      }
    }
  };
  constexpr size_t runs_a_task = 64;
  for_each((runs.size() + runs_a_task - 1) / runs_a_task, [&](size_t task) {
    for (size_t run = task * runs_a_task; run < std::min(runs.size(), (task + 1) * runs_a_task); ++run) {
      for (const int other : index.overlapping(areas[run])) add_pairs(runs[run], runs[other]);
    }
  });
  return neighbours;
}

void find_contacts(Network& network, const std::vector<std::vector<int>>& neighbours, const Storeys& storeys,
                   const ForEach& for_each) {
  network.contacts.resize(network.stations.size());
  std::vector<std::vector<Stack>> stacks(network.roads.size());
  for_each(stacks.size(), [&](size_t road) {
    for (int a = network.first_station[road]; a < network.first_station[road + 1]; ++a) {
      network.contacts[a].clear();
      for (const int b : neighbours[a]) {
        if (network.gap_m(a, b) > network.stations[a].reach_m + network.stations[b].reach_m + contact_margin_m ||
            storeys.is_above(b, a))
          continue;
        if (storeys.is_above(a, b)) {
          add_stack(network, a, b, stacks[road]);
        } else {
          network.contacts[a].push_back(b);
        }
      }
    }
  });
  network.stacks.clear();
  for (const std::vector<Stack>& own : stacks) append(network.stacks, own);
}

std::vector<bool> stations_in_patches(const Network& network) {
  std::vector<bool> marked(network.stations.size());
  const auto mark = [&](int road, int first, int last) {
    const Span whole = network.whole(road);
    for (int i = std::max(whole.first, first - patch_margin_stations);
         i <= std::min(whole.last, last + patch_margin_stations); ++i)
      marked[i] = true;
  };
  for (int i = 0; i < count_of(network.stations); ++i) {
    const int road = network.roles[i].road;
    if (!network.contacts[i].empty()) mark(road, i, i);
    if (i == network.whole(road).last) continue;
    const Ribs& ribs = network.roads[road].plan.ribs;
    for (int rib = network.roles[i].rib; rib < network.roles[i + 1].rib; ++rib) {
      if (folds(ribs[rib], ribs[rib + 1], ribs[rib].outer_m())) mark(road, i - 1, i + 2);
    }
  }
  for (const Junction& junction : network.junctions) {
    for (const Span& span : junction.spans) mark(span.road, span.first, span.last);
  }
  return marked;
}

void find_patches(Network& network) {
  const std::vector<bool> marked = stations_in_patches(network);
  UnionFind groups(marked.size());
  std::vector<Span> spans;
  for (int i = 0; i < count_of(marked); ++i) {
    if (!marked[i]) continue;
    if (spans.empty() || spans.back().road != network.roles[i].road || spans.back().last != i - 1)
      spans.push_back({network.roles[i].road, i, i});
    spans.back().last = i;
    groups.join(i, spans.back().first);
    for (const int other : network.contacts[i]) groups.join(i, other);
  }
  std::map<int, int> numbers;
  for (const Span& span : spans) {
    const int patch = numbers.emplace(groups.leader(span.first), count_of(numbers)).first->second;
    network.patches.resize(numbers.size());
    network.patches[patch].push_back(span);
    for (int i = span.first; i <= span.last; ++i) network.roles[i].patch = patch;
  }
}

void refuse_tangled_bridges(Network& network) {
  for (const Stack& stack : network.stacks) {
    const StationRole& upper = network.roles[stack.upper];
    const StationRole& lower = network.roles[stack.lower];
    if (upper.patch < 0 || upper.patch != lower.patch || !network.roads[upper.road].design.is_bridge()) continue;
    const Vec2 at = network.stations[stack.upper].rib.at;
    network.refusals.emplace(
        upper.road,
        RoadRefusal{RoadRefusal::Kind::overlap, at,
                    fmt::format("it both joins road/{} and passes over it at {}, with no room to climb between",
                                network.roads[lower.road].name, place_text(at)),
                    "Move the junction away from the bridge, or remove `bridge` to cross at grade."});
  }
}

/// Whether a road is of the same rank as that of a station, and never leaves its side. A slip road does.
bool is_all_inside(const Network& network, int road, int station) {
  const auto touches_it = [&](int end) {
    return std::any_of(network.contacts[end].begin(), network.contacts[end].end(), [&](int other) {
      return network.roles[other].road == network.roles[station].road &&
             network.gap_m(end, other) < network.stations[other].rib.half_width_m;
    });
  };
  return network.roads[road].design.type.rank == network.road_of(station).design.type.rank &&
         touches_it(network.whole(road).first) && touches_it(network.whole(road).last);
}

/// Refuses a road that for the most part runs inside a more important one.
std::optional<RoadRefusal> refuse_duplicate(const Network& network, int road) {
  const Span span = network.whole(road);
  std::map<int, std::vector<int>> shared;
  for (int i = span.first; i <= span.last; ++i) {
    std::vector<int> others;
    for (const int other : network.contacts[i]) {
      const Vec2 offset = network.stations[other].offset_of(network.stations[i].rib.at);
      const double inside_m = std::max(network.stations[other].rib.half_width_m, network.stations[i].rib.half_width_m);
      const bool alongside = std::abs(dot(network.stations[other].rib.heading, network.stations[i].rib.heading)) > 0.95;
      const bool is_merge = are_merging(network, i, other) && !is_all_inside(network, road, other);
      if (alongside && std::abs(offset.x) < inside_m && std::abs(offset.y) < 1 && !is_merge)
        others.push_back(network.roles[other].road);
    }
    sort_unique(others);
    for (const int other : others) shared[other].push_back(i);
  }
  const double length_m = network.roads[road].plan.length_m();
  for (const auto& [other, stations] : shared) {
    const double shared_m = length_m * count_of(stations) / (span.last - span.first + 1);
    if (shared_m < std::max(30.0, length_m / 2) || !outranks(network.roads[other], network.roads[road])) continue;
    const Vec2 at = network.stations[stations[stations.size() / 2]].rib.at;
    return RoadRefusal{RoadRefusal::Kind::overlap, at,
                       fmt::format("{:.0f} m of it run inside the carriageway of road/{}, around {}", shared_m,
                                   network.roads[other].name, place_text(at)),
                       "Delete it if it is a duplicate, or move the two apart."};
  }
  return std::nullopt;
}

}  // namespace

int Network::station_at(Touch touch) const {
  const Span span = whole(touch.road);
  const auto after =
      std::lower_bound(stations.begin() + span.first + 1, stations.begin() + span.last, touch.chainage_m,
                       [](const Station& station, double value) { return station.rib.chainage_m < value; });
  const bool nearer_before = touch.chainage_m - (after - 1)->rib.chainage_m < after->rib.chainage_m - touch.chainage_m;
  return static_cast<int>(after - stations.begin()) - int{nearer_before};
}

std::span<const Stack> Network::stacks_under(int first, int last) const {
  const auto from = [&](int station) {
    return std::partition_point(stacks.begin(), stacks.end(),
                                [&](const Stack& stack) { return stack.upper < station; });
  };
  return {from(first), from(last + 1)};
}

std::vector<std::pair<int, double>> stations_within(const Network& network, const std::vector<int>& seeds,
                                                    double limit_m, const std::vector<std::vector<int>>& links) {
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  // Kept from call to call, as each looks at only a small part of the network.
  thread_local std::vector<double> best;
  if (best.size() < network.stations.size()) best.resize(network.stations.size(), infinity);
  std::vector<int> reached;
  const auto offer = [&](int station, double distance_m) {
    if (distance_m > limit_m || best[station] <= distance_m) return;
    if (std::exchange(best[station], distance_m) == infinity) reached.push_back(station);
    queue.emplace(distance_m, station);
  };
  for (const int seed : seeds) offer(seed, 0);
  while (!queue.empty()) {
    const auto [distance_m, station] = queue.top();
    queue.pop();
    if (best[station] < distance_m) continue;
    const Span road = network.whole(network.roles[station].road);
    if (station > road.first) offer(station - 1, distance_m + network.gap_m(station, station - 1));
    if (station < road.last) offer(station + 1, distance_m + network.gap_m(station, station + 1));
    for (const int other : links[station]) offer(other, distance_m + network.gap_m(station, other));
  }
  std::sort(reached.begin(), reached.end());
  std::vector<std::pair<int, double>> found;
  found.reserve(reached.size());
  for (const int station : reached) found.emplace_back(station, std::exchange(best[station], infinity));
  return found;
}

std::map<int, double> distances_from(const Network& network, const std::vector<int>& seeds, double limit_m,
                                     const std::vector<std::vector<int>>& links) {
  const auto found = stations_within(network, seeds, limit_m, links);
  return {found.begin(), found.end()};
}

Network lay_out_network(std::vector<Road> roads, std::vector<Meeting> meetings, const RoadLimits& limits,
                        const ForEach& for_each) {
  Network network{std::move(roads), std::move(meetings)};
  add_stations(network, limits, for_each);
  const Storeys storeys(network);
  const std::vector<std::vector<int>> neighbours = find_neighbours(network, for_each);
  find_contacts(network, neighbours, storeys, for_each);
  network.junctions = find_junctions(network);
  for (int number = 0; number < count_of(network.junctions); ++number) {
    for (const Span& span : network.junctions[number].spans) {
      for (int i = span.first; i <= span.last; ++i) network.roles[i].junction = number;
    }
  }
  shape_platforms(network);
  find_contacts(network, neighbours, storeys, for_each);  // Again, as the platforms reach farther.
  find_patches(network);
  refuse_tangled_bridges(network);
  std::vector<std::optional<RoadRefusal>> duplicates(network.roads.size());
  for_each(duplicates.size(),
           [&](size_t road) { duplicates[road] = refuse_duplicate(network, static_cast<int>(road)); });
  for (int road = 0; road < count_of(duplicates); ++road) {
    if (const auto& refusal = duplicates[road]) network.refusals.emplace(road, *refusal);
  }
  return network;
}

}  // namespace bakewell
