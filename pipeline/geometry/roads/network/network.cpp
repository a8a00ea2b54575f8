#include "geometry/roads/network/network.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include <utility>

#include "core/box_index.h"
#include "core/groups.h"
#include "core/text.h"
#include "geometry/roads/network/junctions.h"
#include "geometry/roads/network/platforms.h"
#include "geometry/roads/network/vertical_order.h"
#include "geometry/roads/plan/banking.h"
#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

// Cross-sections nearer than this are one surface.
constexpr double contact_margin_m = 1;
constexpr int patch_margin_stations = 2;
constexpr int stations_a_run = 6;

void add_stations(Network& network, const RoadLimits& limits, const ForEach& for_each) {
  network.first_station = {0};
  for (const Road& road : network.roads)
    network.first_station.push_back(network.first_station.back() + count_of(road.plan.station_frames));
  network.stations.resize(static_cast<size_t>(network.first_station.back()));
  network.roles.resize(network.stations.size());
  for_each(network.roads.size(), [&](size_t road) {
    const RoadPlan& plan = network.roads[road].plan;
    const std::vector<Banking> banking = bank_road(plan, network.roads[road].design, limits);
    const int count = count_of(plan.station_frames);
    const auto chainage_m = [&](int i) {
      return plan.frames[plan.station_frames[std::clamp(i, 0, count - 1)]].chainage_m;
    };
    for (int i = 0; i < count; ++i) {
      const Frame& frame = plan.frames[plan.station_frames[i]];
      const int station = network.first_station[road] + i;
      network.stations[station] = {frame, (chainage_m(i + 1) - chainage_m(i - 1)) / 2, frame.outer_m(), 1,
                                   banking[i].camber};
      network.roles[station] = {.road = static_cast<int>(road),
                                .frame = plan.station_frames[i],
                                .bank = banking[i].crossfall,
                                .loose_end = i == 0 || i == count - 1};
    }
  });
  for (const Intersection& intersection : network.intersections) {
    if (intersection.kind == Intersection::Kind::overpass) continue;
    for (const Touch touch : {intersection.first, intersection.second})
      network.roles[network.station_at(touch)].loose_end = false;
    if (!intersection.runs_on) continue;
    network.roles[network.station_at(intersection.first)].runs_on_at = network.station_at(intersection.second);
    network.roles[network.station_at(intersection.second)].runs_on_at = network.station_at(intersection.first);
  }
}

void add_separation(const Network& network, int upper, int lower, std::vector<GradeSeparation>& separations) {
  const Frame& deck = network.stations[upper].frame;
  const Frame& below = network.stations[lower].frame;
  const double gap_m = distance_to_segment(deck.across(-deck.outer_m()), deck.across(deck.outer_m()), below.at);
  if (gap_m < below.outer_m() + 1) separations.push_back({upper, lower, gap_m < below.half_width_m});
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
        area.add(Box::around(network.stations[i].frame.at, widest_reach_m(network, i)));
      index.add(area);
    }
  }
  std::vector<std::vector<int>> neighbours(network.stations.size());
  const auto add_pairs = [&](const Span& own, const Span& other) {
    for (int a = own.first; a <= own.last; ++a) {
      for (int b = other.first; b <= other.last; ++b) {
        const double gap_m = network.gap_m(a, b);
        const double along_m = std::abs(network.stations[a].frame.chainage_m - network.stations[b].frame.chainage_m);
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

void find_contacts(Network& network, const std::vector<std::vector<int>>& neighbours, const VerticalOrder& storeys,
                   const ForEach& for_each) {
  network.contacts.resize(network.stations.size());
  std::vector<std::vector<GradeSeparation>> separations(network.roads.size());
  for_each(separations.size(), [&](size_t road) {
    for (int a = network.first_station[road]; a < network.first_station[road + 1]; ++a) {
      network.contacts[a].clear();
      for (const int b : neighbours[a]) {
        if (network.gap_m(a, b) > network.stations[a].reach_m + network.stations[b].reach_m + contact_margin_m ||
            storeys.is_above(b, a))
          continue;
        if (storeys.is_above(a, b)) {
          add_separation(network, a, b, separations[road]);
        } else {
          network.contacts[a].push_back(b);
        }
      }
    }
  });
  network.separations.clear();
  for (const std::vector<GradeSeparation>& own : separations) append(network.separations, own);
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
    const RoadFrames& frames = network.roads[road].plan.frames;
    for (int frame = network.roles[i].frame; frame < network.roles[i + 1].frame; ++frame) {
      if (folds(frames[frame], frames[frame + 1], frames[frame].outer_m())) mark(road, i - 1, i + 2);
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
  for (const GradeSeparation& separation : network.separations) {
    const StationRole& upper = network.roles[separation.upper];
    const StationRole& lower = network.roles[separation.lower];
    if (upper.patch < 0 || upper.patch != lower.patch || !network.roads[upper.road].design.is_bridge()) continue;
    const Vec2 at = network.stations[separation.upper].frame.at;
    network.refusals.emplace(upper.road, Refusal{at, Refusal::JoinsAndPassesOver{network.roads[lower.road].name}});
  }
}

/// Whether a road is of the same rank as that of a station, and never leaves its side. A slip road does.
bool is_all_inside(const Network& network, int road, int station) {
  const auto touches_it = [&](int end) {
    return std::any_of(network.contacts[end].begin(), network.contacts[end].end(), [&](int other) {
      return network.roles[other].road == network.roles[station].road &&
             network.gap_m(end, other) < network.stations[other].frame.half_width_m;
    });
  };
  return network.roads[road].design.type.rank == network.road_of(station).design.type.rank &&
         touches_it(network.whole(road).first) && touches_it(network.whole(road).last);
}

/// Refuses a road that for the most part runs inside a more important one.
std::optional<Refusal> refuse_duplicate(const Network& network, int road) {
  const Span span = network.whole(road);
  std::map<int, std::vector<int>> shared;
  for (int i = span.first; i <= span.last; ++i) {
    std::vector<int> others;
    for (const int other : network.contacts[i]) {
      const Vec2 offset = network.stations[other].offset_of(network.stations[i].frame.at);
      const double inside_m =
          std::max(network.stations[other].frame.half_width_m, network.stations[i].frame.half_width_m);
      const bool alongside =
          std::abs(dot(network.stations[other].frame.heading, network.stations[i].frame.heading)) > 0.95;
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
    const Vec2 at = network.stations[stations[stations.size() / 2]].frame.at;
    return Refusal{at, Refusal::Duplicate{network.roads[other].name, shared_m}};
  }
  return std::nullopt;
}

}  // namespace

int Network::station_at(Touch touch) const {
  const Span span = whole(touch.road);
  const auto after =
      std::lower_bound(stations.begin() + span.first + 1, stations.begin() + span.last, touch.chainage_m,
                       [](const Station& station, double value) { return station.frame.chainage_m < value; });
  const bool nearer_before =
      touch.chainage_m - (after - 1)->frame.chainage_m < after->frame.chainage_m - touch.chainage_m;
  return static_cast<int>(after - stations.begin()) - int{nearer_before};
}

std::span<const GradeSeparation> Network::separations_under(int first, int last) const {
  const auto from = [&](int station) {
    return std::partition_point(separations.begin(), separations.end(),
                                [&](const GradeSeparation& separation) { return separation.upper < station; });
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

Network lay_out_network(std::vector<Road> roads, std::vector<Intersection> intersections, const RoadLimits& limits,
                        const ForEach& for_each) {
  Network network{std::move(roads), std::move(intersections)};
  add_stations(network, limits, for_each);
  const VerticalOrder storeys(network);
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
  std::vector<std::optional<Refusal>> duplicates(network.roads.size());
  for_each(duplicates.size(),
           [&](size_t road) { duplicates[road] = refuse_duplicate(network, static_cast<int>(road)); });
  for (int road = 0; road < count_of(duplicates); ++road) {
    if (const auto& refusal = duplicates[road]) network.refusals.emplace(road, *refusal);
  }
  return network;
}

}  // namespace bakewell
