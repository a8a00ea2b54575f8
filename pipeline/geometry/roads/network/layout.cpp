#include "geometry/roads/network/layout.h"

#include <algorithm>
#include <cmath>

#include "geometry/roads/network/claims.h"
#include "geometry/roads/network/crossings.h"
#include "geometry/roads/network/overlaps.h"
#include "geometry/roads/network/platforms.h"
#include "geometry/roads/plan/banking.h"
#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

constexpr int patch_margin_stations = 2;
// Fewer stations than this between two junctions cannot take up any difference between them.
constexpr int shortest_link_stations = 5;
constexpr double shortest_duplicate_m = 30;
// Two ways of a map that are farther apart than this are both there, as a busway and its avenue are.
constexpr double mapped_duplicate_m = 1.5;

/// Stations are counted from the start of the road.
void mark_patches(const Network& network, int road, RoadLayout& layout) {
  const RoadPlan& plan = network.road(road).plan;
  const int count = count_of(layout.roles);
  const auto mark = [&](int first, int last) {
    for (int i = std::max(0, first - patch_margin_stations); i <= std::min(count - 1, last + patch_margin_stations);
         ++i)
      layout.roles[i].in_patch = true;
  };
  for (const StationPairs::Run& run : layout.overlaps.contacts.runs) mark(run.own, run.own);
  for (int i = 0; i + 1 < count; ++i) {
    for (int frame = plan.station_frames[i]; frame < plan.station_frames[i + 1]; ++frame) {
      const double outer_m = plan.frames[frame].outer_m() + edge_slope_m;
      // Inside a right angle, a road overlaps itself for as far as it is wide.
      const int beyond = std::max(1, ceil_int(outer_m / station_spacing_m) - patch_margin_stations);
      if (folds(plan.frames[frame], plan.frames[frame + 1], outer_m)) mark(i - beyond, i + 1 + beyond);
    }
  }
  for (const Network::Arm& arm : network.arms(road)) mark(arm.record->first, arm.record->last);
}

/// A cluster has every patch that the road shares with another, every grade separation, and short links between those.
void mark_clusters(const std::string& road, RoadLayout& layout) {
  std::vector<StationRole>& roles = layout.roles;
  const StationPairs& contacts = layout.overlaps.contacts;
  UnionFind patches(roles.size());
  for (int i = 1; i < count_of(roles); ++i) {
    if (roles[i - 1].in_patch && roles[i].in_patch) patches.join(i - 1, i);
  }
  for (const StationPairs::Run& run : contacts.runs) {
    if (contacts.roads[run.road] == road) patches.join(run.own, run.first);
  }
  std::vector<bool> is_shared(roles.size());
  for (const StationPairs::Run& run : contacts.runs) {
    if (contacts.roads[run.road] != road) is_shared[patches.leader(run.own)] = true;
  }
  for (int i = 0; i < count_of(roles); ++i) roles[i].in_cluster = is_shared[patches.leader(i)];
  for (const StationPairs* pairs : {&layout.overlaps.below, &layout.overlaps.above}) {
    for (const StationPairs::Run& run : pairs->runs) roles[run.own].in_cluster = true;
  }
  for (int i = 0, previous = -1; i < count_of(roles); ++i) {
    if (!roles[i].in_cluster) continue;
    const bool is_short_link = previous >= 0 && i - previous <= shortest_link_stations;
    for (int between = previous; is_short_link && between < i; ++between) roles[between].in_cluster = true;
    previous = i;
  }
}

/// Whether a road is of the same rank as another, and never leaves its side. A slip road does.
bool is_all_inside(const Network& network, int road, int other_road, const StationPairs& contacts) {
  const auto touches_it = [&](int end) {
    const Stations others = network.paired(contacts, end);
    return std::any_of(others.begin(), others.end(), [&](int other) {
      return network.road_at(other) == other_road && network.gap_m(end, other) < network.frame(other).half_width_m;
    });
  };
  return network.road(road).design.type.rank == network.road(other_road).design.type.rank &&
         touches_it(network.whole(road).first) && touches_it(network.whole(road).last);
}

bool runs_inside(const Network& network, int station, int other_station) {
  const Frame& own = network.frame(station);
  const Frame& other = network.frame(other_station);
  const Vec2 offset = other.offset_of(own.at);
  const bool is_alongside = std::abs(dot(other.heading, own.heading)) > 0.95;
  const bool are_mapped = network.road_of(station).design.is_mapped && network.road_of(other_station).design.is_mapped;
  const double inside_m = are_mapped ? mapped_duplicate_m : std::max(other.half_width_m, own.half_width_m);
  return is_alongside && std::abs(offset.x) < inside_m && std::abs(offset.y) < 1;
}

}  // namespace

Neighbourhood survey_neighbourhood(const Network& network, int road, const Names& near_roads) {
  Neighbourhood neighbourhood{find_candidate_overlaps(network, road, near_roads)};
  neighbourhood.claims =
      find_claims(network, road, overlaps_of_cross_sections(network, road, neighbourhood.candidates));
  return neighbourhood;
}

RoadLayout lay_out_road(const Network& network, int road, const RoadStandards& standards) {
  const Road& own = network.road(road);
  const Overlaps& candidates = network.source().neighbourhood(own.name).candidates;
  const auto reach_m = [&](int station) { return platform_reach_m(network, station); };
  RoadLayout layout{.overlaps = overlaps_within_reach(network, road, candidates, reach_m)};
  int station = network.whole(road).first;
  for (const Banking& banking : bank_road(own.plan, own.design, standards.road_limits))
    layout.roles.push_back({.reach_m = reach_m(station++), .camber = banking.camber, .bank = banking.crossfall});
  shape_platforms(network, road, overlaps_of_cross_sections(network, road, candidates).contacts, layout.roles);
  mark_patches(network, road, layout);
  mark_clusters(own.name, layout);
  place_crossings(network, road, standards, layout);
  return layout;
}

std::optional<Refusal> refuse_duplicate(const Network& network, int road, const StationPairs& contacts) {
  const Span whole = network.whole(road);
  std::map<std::string, Stations> inside_of;
  for (int i = whole.first; i <= whole.last; ++i) {
    network.for_each_paired(contacts, i, [&](int other) {
      if (!runs_inside(network, i, other)) return;
      if (are_merging(network, i, other) && !is_all_inside(network, road, network.road_at(other), contacts)) return;
      Stations& stations = inside_of[network.road_of(other).name];
      if (stations.empty() || stations.back() != i) stations.push_back(i);
    });
  }
  const double length_m = network.road(road).plan.length_m();
  for (const auto& [other, stations] : inside_of) {
    const double shared_m = length_m * count_of(stations) / (whole.last - whole.first + 1);
    if (shared_m < std::max(shortest_duplicate_m, length_m / 2)) continue;
    const Road& own = network.road(road);
    const Road& theirs = network.road(network.number_of(other));
    if (own.is_railway() == theirs.is_railway() ? outranks(theirs, own) : own.is_railway())
      return Refusal{network.frame(stations[stations.size() / 2]).at, refused::Duplicate{other, shared_m}};
  }
  return std::nullopt;
}

}  // namespace bakewell
