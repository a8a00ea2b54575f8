#include "geometry/traffic/link_law.h"

#include <algorithm>

#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

// A rounded corner, or a hub of several intersections, may lie this far from the map's node.
constexpr double node_slack_m = 8;
constexpr double at_barrier_m = 0.01;
// Stations are under 2 m apart, and a passage ends at one.
constexpr double passage_slack_m = 1;
constexpr double sharpest_points_rad = radians(35);

}  // namespace

Frame LinkLaw::frame_on(int link, double along_m) const {
  const Link& own = map.links[link];
  Frame frame = frame_at(road_of(link).plan.frames, own.chainage_m(along_m));
  frame.heading = frame.heading * own.flow();
  return frame;
}

Modes LinkLaw::modes_entering(int link) const {
  Modes modes{~0U};
  for (const Barrier& barrier : road_of(link).spec.law.barriers) {
    const double before_m = map.links[link].flow() * (map.links[link].from_m - chainage_of_m(road_of(link), barrier));
    const bool is_sole_link = road_of(link).plan.length_m() < same_hub_m;
    if (std::abs(before_m) < at_barrier_m || (is_sole_link && before_m > 0))
      modes = modes.shared_with(barrier.lets_through);
  }
  return modes;
}

std::vector<const TurnRestriction*> LinkLaw::bans_of(int from, int to) const {
  std::vector<const TurnRestriction*> bans;
  const std::vector<int>& ways_on = map.leaving[map.links[from].to_hub];
  for (const TurnRestriction& restriction : road_of(from).spec.law.restrictions) {
    if (distance(restriction.at, frame_on(from, map.links[from].length_m()).at) > node_slack_m) continue;
    const auto is_named = [&](int link) {
      return restriction.to == road_of(from).name ? link == reverse_of(from) : restriction.to == road_of(link).name;
    };
    // If the only way is not built, the others are open.
    if (std::any_of(ways_on.begin(), ways_on.end(), is_named) && is_named(to) != restriction.is_only_way)
      bans.push_back(&restriction);
  }
  return bans;
}

Modes LinkLaw::modes_turning(int from, int to) const {
  Modes modes = modes_on(from).shared_with(modes_on(to));
  if (modes.has(TravelMode::rail)) {
    const double turn = turn_rad(frame_on(from, map.links[from].length_m()).heading, frame_on(to, 0).heading);
    return std::abs(turn) < sharpest_points_rad ? modes : Modes{};
  }
  // One that turns back does so short of any barrier.
  if (to != reverse_of(from))
    modes = modes.shared_with(modes_entering(reverse_of(from))).shared_with(modes_entering(to));
  for (const TurnRestriction* ban : bans_of(from, to)) {
    if (ban->after.empty()) modes = modes.without(ban->binds);
  }
  return modes;
}

std::vector<int> LinkLaw::run_ending_in(int last, const Names& earlier_roads) const {
  std::vector<int> run{last};
  for (auto wanted = earlier_roads.rbegin(); wanted != earlier_roads.rend();) {
    const int link = run.back();
    const std::vector<int>& ways = map.leaving[map.links[link].from_hub];
    const auto way_back_by = [&](const std::string& road) {
      return std::find_if(ways.begin(), ways.end(), [&](int way) {
        return way != link && road_of(way).name == road && !contains(run, reverse_of(way));
      });
    };
    auto back = way_back_by(*wanted);
    if (back != ways.end()) {
      ++wanted;
    } else if (back = way_back_by(road_of(link).name); back == ways.end()) {
      return {};
    }
    run.push_back(reverse_of(*back));
  }
  std::reverse(run.begin(), run.end());
  return run;
}

std::vector<std::vector<int>> LinkLaw::banned_runs(TravelMode mode) const {
  std::vector<std::vector<int>> runs;
  for (int from = 0; from < count_of(map.links); ++from) {
    for (const int to : map.leaving[map.links[from].to_hub]) {
      for (const TurnRestriction* ban : bans_of(from, to)) {
        std::vector<int> run = run_ending_in(from, ban->after);
        run.push_back(to);
        if (ban->binds.has(mode) && run.size() > 2) runs.push_back(std::move(run));
      }
    }
  }
  return runs;
}

const Passage* LinkLaw::passage_at(int link, double chainage_m) const {
  const auto outside_m = [&](const Passage& passage) {
    return std::max({0.0, passage.from_m - chainage_m, chainage_m - passage.to_m});
  };
  const std::vector<Passage>& passages = road_of(link).plan.passages;
  const auto nearest = std::min_element(passages.begin(), passages.end(), [&](const Passage& a, const Passage& b) {
    return outside_m(a) < outside_m(b);
  });
  return nearest != passages.end() && outside_m(*nearest) < passage_slack_m ? &*nearest : nullptr;
}

Approach LinkLaw::approach_of(int link) const {
  const Link& own = map.links[link];
  if (!map.is_junction[own.to_hub]) return {};
  if (const Passage* passage = passage_at(link, own.to_m)) {
    const Passage* behind = map.is_junction[own.from_hub] ? passage_at(link, own.from_m) : nullptr;
    const size_t flow = index_of_flow(own.flow());
    if (passage->follows_signals[flow] || (behind != nullptr && behind->junction == passage->junction))
      return {.passage = passage, .is_major = passage->is_major, .is_inside = true};
    return {passage, passage->controls[flow], passage->is_major, false, passage->stop_lines_m[flow]};
  }
  // It comes in by way of a road that is too short to have a link.
  Approach approach;
  for (const int other : map.leaving[own.to_hub]) {
    approach.is_major &= road_of(link).design.type.rank <= road_of(other).design.type.rank;
    if (const Passage* passage = passage_at(other, map.links[other].from_m)) approach.passage = passage;
  }
  if (approach.passage != nullptr && approach.passage->is_signalled) approach.control = Control::signal;
  return approach;
}

}  // namespace bakewell
