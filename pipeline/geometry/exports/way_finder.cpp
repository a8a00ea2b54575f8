#include "geometry/exports/way_finder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <tuple>
#include <utility>

#include "core/errors.h"
#include "core/text.h"
#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

constexpr double farthest_place_m = 50;
// A vehicle can make these, but takes a long way round instead if there is one.
constexpr double hairpin_rad = radians(140);
constexpr double hairpin_cost_m = 2000;

/// Joins those that carry straight on along one road, and drops those of no length.
std::vector<WayLeg> joined_legs(const std::vector<WayLeg>& legs, bool closed) {
  constexpr double same_place_m = 3;
  const auto carries_on = [&](const WayLeg& a, const WayLeg& b) {
    return a.road == b.road && (a.to_m > a.from_m) == (b.to_m > b.from_m) &&
           std::abs(b.from_m - a.to_m) <= same_place_m;
  };
  std::vector<WayLeg> joined;
  for (const WayLeg& leg : legs) {
    if (std::abs(leg.to_m - leg.from_m) < 1e-6) continue;
    if (!joined.empty() && carries_on(joined.back(), leg)) {
      joined.back().to_m = leg.to_m;
    } else {
      joined.push_back(leg);
    }
  }
  if (joined.empty()) throw FormatError(closed ? "it goes nowhere and back" : "all its points are at one place");
  return joined;
}

}  // namespace

/// The cheapest way from the end of one link to the end of each, for each street that it may be on by then.
struct WayFinder::Search {
  size_t link_count = 0;
  std::vector<double> cost_m;
  std::vector<int> before;  ///< -1 after the first link.

  int state_of(int link, size_t street) const { return static_cast<int>(street * link_count) + link; }
  int link_of(int state) const { return state % static_cast<int>(link_count); }
  size_t street_of(int state) const { return static_cast<size_t>(state) / link_count; }
  std::vector<int> states_to(int last) const {
    std::vector<int> states;
    for (int state = last; state >= 0; state = before[state]) states.push_back(state);
    std::reverse(states.begin(), states.end());
    return states;
  }
};

WayFinder::WayFinder(const std::vector<Road>& roads, const std::vector<Intersection>& intersections)
    : roads_(roads), map_(map_links(roads, intersections)) {}

bool WayFinder::is_lawful(int link) const {
  return map_.links[link].runs_forward() || !roads_[map_.links[link].road].design.one_way;
}

Frame WayFinder::frame_on(int link, double along_m) const {
  const Link& own = map_.links[link];
  Frame frame = frame_at(roads_[own.road].plan.frames, own.chainage_m(along_m));
  if (!own.runs_forward()) frame.heading = frame.heading * -1;
  return frame;
}

WayLeg WayFinder::leg_of(int link, double from_m, double to_m) const {
  const Link& own = map_.links[link];
  return {own.road, own.chainage_m(from_m), own.chainage_m(to_m)};
}

double WayFinder::cost_of_turn_m(int from, int to) const {
  if (!is_lawful(to)) return infinity;
  if (to == reverse_of(from)) {
    const std::vector<int>& ways = map_.leaving[map_.links[from].to_hub];
    const bool can_go_on = std::any_of(ways.begin(), ways.end(), [&](int way) { return way != to && is_lawful(way); });
    return can_go_on ? infinity : 0;
  }
  const double turn = turn_rad(frame_on(from, map_.links[from].length_m()).heading, frame_on(to, 0).heading);
  return std::abs(turn) > hairpin_rad ? hairpin_cost_m : 0;
}

WayFinder::Search WayFinder::search(int first_link, const std::vector<Street>& streets) const {
  const size_t state_count = map_.links.size() * std::max<size_t>(streets.size(), 1);
  Search found{map_.links.size(), std::vector(state_count, infinity), std::vector(state_count, -1)};
  std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> queue;
  const auto go_on = [&](int link, size_t street, double cost_m, int state) {
    for (const int next : map_.leaving[map_.links[link].to_hub]) {
      // A street is not followed by turning back on it.
      if (!streets.empty() && next == reverse_of(link)) continue;
      const int road = map_.links[next].road;
      const double total_m = cost_m + cost_of_turn_m(link, next) + map_.links[next].length_m();
      for (size_t on = street; on <= street + 1 && on * found.link_count < state_count; ++on) {
        const bool fits =
            streets.empty() || streets[on].has_road[road] || (on == street && roads_[road].design.roundabout);
        const int reached = found.state_of(next, on);
        if (!fits || total_m >= found.cost_m[reached]) continue;
        found.cost_m[reached] = total_m;
        found.before[reached] = state;
        queue.emplace(total_m, reached);
      }
    }
  };
  go_on(first_link, 0, 0, -1);
  while (!queue.empty()) {
    const auto [cost_m, state] = queue.top();
    queue.pop();
    if (cost_m == found.cost_m[state]) go_on(found.link_of(state), found.street_of(state), cost_m, state);
  }
  return found;
}

std::vector<WayFinder::Stop> WayFinder::stops_near(Vec2 place) const {
  Stop nearest;
  double least_m = infinity;
  for (int link = 0; link < count_of(map_.links); link += 2) {
    const Link& own = map_.links[link];
    const RoadFrames& frames = roads_[own.road].plan.frames;
    for (int frame = static_cast<int>(frame_from(frames, own.from_m));
         frame + 1 < count_of(frames) && frames[frame].chainage_m < own.to_m; ++frame) {
      const Foot foot = foot_on_chord(frames, frame, place);
      if (foot.distance_m >= least_m) continue;
      least_m = foot.distance_m;
      nearest = {link, std::clamp(foot.chainage_m - own.from_m, 0.0, own.length_m())};
    }
  }
  if (least_m > farthest_place_m)
    throw FormatError(fmt::format("there is no road within {:g} m of {}", farthest_place_m, place_text(place)));
  std::vector<Stop> stops{nearest};
  if (const int back = reverse_of(nearest.link); is_lawful(back))
    stops.push_back({back, map_.links[back].length_m() - nearest.along_m});
  return stops;
}

WayFinder::Way WayFinder::way_between(Stop from, Stop to) const {
  if (from.link == to.link && to.along_m >= from.along_m)
    return {to.along_m - from.along_m, {leg_of(from.link, from.along_m, to.along_m)}};
  const Search found = search(from.link, {});
  if (found.cost_m[to.link] == infinity) return {};
  const double first_m = map_.links[from.link].length_m();
  Way way{first_m - from.along_m + found.cost_m[to.link] - map_.links[to.link].length_m() + to.along_m,
          {leg_of(from.link, from.along_m, first_m)}};
  for (const int link : found.states_to(to.link)) way.legs.push_back(leg_of(link, 0, map_.links[link].length_m()));
  way.legs.back() = leg_of(to.link, 0, to.along_m);
  return way;
}

WayFinder::Way WayFinder::way_from(Stop first, const std::vector<std::vector<Stop>>& stops,
                                   const std::vector<Vec2>& places, std::string& failure) const {
  // The best way to each direction in which the latest place can be passed.
  std::vector<std::pair<Stop, Way>> best{{first, Way{0}}};
  for (size_t i = 1; i < stops.size(); ++i) {
    std::vector<std::pair<Stop, Way>> next;
    for (const Stop to : stops[i]) {
      Way cheapest;
      for (const auto& [from, so_far] : best) {
        const Way onward = way_between(from, to);
        if (so_far.cost_m + onward.cost_m >= cheapest.cost_m) continue;
        cheapest = {so_far.cost_m + onward.cost_m, so_far.legs};
        append(cheapest.legs, onward.legs);
      }
      if (cheapest.cost_m < infinity) next.emplace_back(to, std::move(cheapest));
    }
    if (next.empty()) {
      failure = fmt::format("no lawful way leads from {} to {}", place_text(places[i - 1]),
                            place_text(places[i % places.size()]));
      return {};
    }
    best = std::move(next);
  }
  return std::min_element(best.begin(), best.end(),
                          [](const auto& a, const auto& b) { return a.second.cost_m < b.second.cost_m; })
      ->second;
}

std::vector<WayLeg> WayFinder::through(const std::vector<Vec2>& places, bool closed) const {
  std::vector<std::vector<Stop>> stops;
  stops.reserve(places.size() + 1);
  for (const Vec2 place : places) stops.push_back(stops_near(place));
  if (closed) stops.emplace_back();
  Way best;
  std::string failure;
  for (const Stop first : std::vector(stops.front())) {
    if (closed) stops.back() = {first};
    Way way = way_from(first, stops, places, failure);
    if (way.cost_m < best.cost_m) best = std::move(way);
  }
  if (best.cost_m == infinity) throw FormatError(failure);
  return joined_legs(best.legs, closed);
}

std::vector<WayLeg> WayFinder::along(const std::vector<Street>& listed_streets, bool closed) const {
  std::vector<Street> streets = listed_streets;
  if (closed && streets.size() > 1) streets.push_back(streets.front());
  const size_t last = streets.size() - 1;
  // The least is the best: first by how far out the ends lie, then by length.
  std::pair best_score(infinity, infinity);
  std::vector<int> best_links;
  size_t streets_reached = 0;
  for (int first = 0; first < count_of(map_.links); ++first) {
    if (!streets.front().has_road[map_.links[first].road] || !is_lawful(first)) continue;
    const Search found = search(first, streets);
    const auto consider = [&](const std::vector<int>& states, double cost_m) {
      std::vector<int> links{first};
      const Vec2 start = frame_on(first, 0).at;
      Vec2 first_turn = start;
      Vec2 last_turn = start;
      size_t street = 0;
      for (const int state : states) {
        links.push_back(found.link_of(state));
        if (std::exchange(street, found.street_of(state)) == street) continue;
        last_turn = frame_on(links.back(), 0).at;
        if (street == 1) first_turn = last_turn;
      }
      const Vec2 end = frame_on(links.back(), map_.links[links.back()].length_m()).at;
      const double spread_m = closed ? 0 : distance(start, first_turn) + distance(last_turn, end);
      const std::pair score(-std::round(spread_m), cost_m + (closed ? 0 : map_.links[first].length_m()));
      if (closed) links.pop_back();
      if (score < best_score) std::tie(best_score, best_links) = std::tie(score, links);
    };
    if (last == 0 && !closed) consider({}, 0);
    for (int state = 0; state < count_of(found.cost_m); ++state) {
      if (found.cost_m[state] == infinity) continue;
      streets_reached = std::max(streets_reached, found.street_of(state));
      const int link = found.link_of(state);
      const bool ends_it = closed ? link == first : streets[last].has_road[map_.links[link].road];
      if (found.street_of(state) == last && ends_it) consider(found.states_to(state), found.cost_m[state]);
    }
  }
  if (best_links.empty() && streets_reached < last)
    throw FormatError(fmt::format("no lawful way leads from '{}' on to '{}'", streets[streets_reached].name,
                                  streets[streets_reached + 1].name));
  if (best_links.empty())
    throw FormatError(fmt::format("no lawful way leads round to where it starts on '{}'", streets.front().name));
  std::vector<WayLeg> legs;
  legs.reserve(best_links.size());
  for (const int link : best_links) legs.push_back(leg_of(link, 0, map_.links[link].length_m()));
  return joined_legs(legs, closed);
}

}  // namespace bakewell
