#include "geometry/traffic/way_finder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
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
constexpr double hairpin_cost_s = 200;
// What is lost by slowing for a right angle, and by waiting for each kind of control.
constexpr double right_angle_cost_s = 5;
constexpr std::array<double, 4> control_costs_s{0, 2, 5, 15};
// So that a road which is only for access is no way through.
constexpr double local_road_factor = 50;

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

/// The cheapest way from the end of one link to the end of each trail, for each street that it may be on by then.
struct WayFinder::Search {
  size_t trail_count = 0;
  std::vector<double> cost_s;
  std::vector<int> before;  ///< -1 after the first link.

  int state_of(int trail, size_t street) const { return static_cast<int>(street * trail_count) + trail; }
  int trail_of(int state) const { return state % static_cast<int>(trail_count); }
  size_t street_of(int state) const { return static_cast<size_t>(state) / trail_count; }
  std::vector<int> states_to(int last) const {
    std::vector<int> states;
    for (int state = last; state >= 0; state = before[state]) states.push_back(state);
    std::reverse(states.begin(), states.end());
    return states;
  }
};

WayFinder::WayFinder(const std::vector<Road>& roads, const std::vector<Intersection>& intersections, TravelMode mode)
    : roads_(roads), mode_(mode), map_(map_links(roads, intersections)), law_(roads, map_), trails_(law_, mode) {}

double WayFinder::cost_along_s(int link, double length_m) const {
  const Road& road = law_.road_of(link);
  const int flow = map_.links[link].flow();
  const double time_s = length_m / (road.speed_kph(flow) / kph_per_m_s);
  return road.law_of(flow).local_for.has(mode_) ? time_s * local_road_factor : time_s;
}

WayLeg WayFinder::leg_of(int link, double from_m, double to_m) const {
  const Link& own = map_.links[link];
  return {own.road, own.chainage_m(from_m), own.chainage_m(to_m)};
}

double WayFinder::cost_of_turn_s(int from, int to) const {
  const auto can_take = [&](int way) { return law_.modes_turning(from, way).has(mode_); };
  if (!can_take(to)) return infinity;
  if (to == reverse_of(from)) {
    const std::vector<int>& ways = map_.leaving[map_.links[from].to_hub];
    const bool can_go_on = std::any_of(ways.begin(), ways.end(), [&](int way) { return way != to && can_take(way); });
    return can_go_on ? infinity : 2 * right_angle_cost_s;
  }
  const double turn = turn_rad(law_.frame_on(from, map_.links[from].length_m()).heading, law_.frame_on(to, 0).heading);
  const double turning_s = std::abs(turn) > hairpin_rad ? hairpin_cost_s : right_angle_cost_s * square(turn / (pi / 2));
  return turning_s + control_costs_s[static_cast<size_t>(law_.approach_of(from).control)];
}

WayFinder::Search WayFinder::search(int first_trail, const std::vector<Street>& streets) const {
  const auto trail_count = static_cast<size_t>(trails_.count());
  const size_t state_count = trail_count * std::max<size_t>(streets.size(), 1);
  Search found{trail_count, std::vector(state_count, infinity), std::vector(state_count, -1)};
  std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> queue;
  const auto go_on = [&](int trail, size_t street, double cost_s, int state) {
    const int link = trails_.last_link_of(trail);
    for (const int next : map_.leaving[map_.links[link].to_hub]) {
      // A street is not followed by turning back on it.
      if (!streets.empty() && next == reverse_of(link)) continue;
      const auto next_trail = trails_.after(trail, next);
      if (!next_trail) continue;
      const int road = map_.links[next].road;
      const double total_s = cost_s + cost_of_turn_s(link, next) + cost_along_s(next, map_.links[next].length_m());
      for (size_t on = street; on <= street + 1 && on * trail_count < state_count; ++on) {
        const bool fits =
            streets.empty() || streets[on].has_road[road] || (on == street && roads_[road].design.roundabout);
        const int reached = found.state_of(*next_trail, on);
        if (!fits || total_s >= found.cost_s[reached]) continue;
        found.cost_s[reached] = total_s;
        found.before[reached] = state;
        queue.emplace(total_s, reached);
      }
    }
  };
  go_on(first_trail, 0, 0, -1);
  while (!queue.empty()) {
    const auto [cost_s, state] = queue.top();
    queue.pop();
    if (cost_s == found.cost_s[state]) go_on(found.trail_of(state), found.street_of(state), cost_s, state);
  }
  return found;
}

std::vector<WayFinder::Stop> WayFinder::stops_near(Vec2 place) const {
  Stop nearest;
  double least_m = infinity;
  for (int link = 0; link < count_of(map_.links); link += 2) {
    if (!is_lawful(link) && !is_lawful(reverse_of(link))) continue;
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
  if (least_m > farthest_place_m) {
    const std::string way = mode_ == TravelMode::rail ? "railway" : fmt::format("road for a {}", vehicle_name(mode_));
    throw FormatError(fmt::format("there is no {} within {:g} m of {}", way, farthest_place_m, place_text(place)));
  }
  std::vector<Stop> stops;
  if (is_lawful(nearest.link)) stops.push_back(nearest);
  if (const int back = reverse_of(nearest.link); is_lawful(back))
    stops.push_back({back, map_.links[back].length_m() - nearest.along_m});
  return stops;
}

WayFinder::Way WayFinder::way_between(Stop from, int first_trail, Stop to) const {
  if (from.link == to.link && to.along_m >= from.along_m)
    return {
        cost_along_s(from.link, to.along_m - from.along_m), {leg_of(from.link, from.along_m, to.along_m)}, first_trail};
  const Search found = search(first_trail, {});
  int best = to.link;
  for (int trail = count_of(map_.links); trail < trails_.count(); ++trail) {
    if (trails_.last_link_of(trail) == to.link && found.cost_s[trail] < found.cost_s[best]) best = trail;
  }
  if (found.cost_s[best] == infinity) return {};
  const double first_m = map_.links[from.link].length_m();
  Way way{cost_along_s(from.link, first_m - from.along_m) + found.cost_s[best] -
              cost_along_s(to.link, map_.links[to.link].length_m() - to.along_m),
          {leg_of(from.link, from.along_m, first_m)},
          best};
  for (const int trail : found.states_to(best)) {
    const int link = trails_.last_link_of(trail);
    way.legs.push_back(leg_of(link, 0, map_.links[link].length_m()));
  }
  way.legs.back() = leg_of(to.link, 0, to.along_m);
  return way;
}

WayFinder::Way WayFinder::way_from(Stop first, const std::vector<std::vector<Stop>>& stops, size_t& reached) const {
  // The best way to each direction in which the latest place can be passed.
  std::vector<std::pair<Stop, Way>> best{{first, Way{0, {}, first.link}}};
  for (size_t i = 1; i < stops.size(); ++i) {
    std::vector<std::pair<Stop, Way>> next;
    for (const Stop to : stops[i]) {
      Way cheapest;
      for (const auto& [from, so_far] : best) {
        const Way onward = way_between(from, so_far.trail, to);
        if (so_far.cost_s + onward.cost_s >= cheapest.cost_s) continue;
        cheapest = {so_far.cost_s + onward.cost_s, so_far.legs, onward.trail};
        append(cheapest.legs, onward.legs);
      }
      if (cheapest.cost_s < infinity) next.emplace_back(to, std::move(cheapest));
    }
    if (next.empty()) return {};
    reached = std::max(reached, i + 1);
    best = std::move(next);
  }
  return std::min_element(best.begin(), best.end(),
                          [](const auto& a, const auto& b) { return a.second.cost_s < b.second.cost_s; })
      ->second;
}

std::vector<WayLeg> WayFinder::through(const std::vector<Vec2>& places, bool closed) const {
  std::vector<std::vector<Stop>> stops;
  stops.reserve(places.size() + 1);
  for (const Vec2 place : places) stops.push_back(stops_near(place));
  if (closed) stops.emplace_back();
  Way best;
  size_t reached = 1;
  for (const Stop first : std::vector(stops.front())) {
    if (closed) stops.back() = {first};
    Way way = way_from(first, stops, reached);
    if (way.cost_s < best.cost_s) best = std::move(way);
  }
  if (best.cost_s == infinity)
    throw FormatError(fmt::format("no way that is lawful for a {} leads from {} on to {}", vehicle_name(mode_),
                                  place_text(places[reached - 1]), place_text(places[reached % places.size()])));
  return joined_legs(best.legs, closed);
}

std::vector<WayLeg> WayFinder::along(const std::vector<Street>& listed_streets, bool closed) const {
  std::vector<Street> streets = listed_streets;
  if (closed && streets.size() > 1) streets.push_back(streets.front());
  const size_t last = streets.size() - 1;
  // The least is the best: first by how far out the ends lie, then by time.
  std::pair best_score(infinity, infinity);
  std::vector<int> best_links;
  size_t streets_reached = 0;
  for (int first = 0; first < count_of(map_.links); ++first) {
    if (!streets.front().has_road[map_.links[first].road] || !is_lawful(first)) continue;
    const Search found = search(first, streets);
    const auto consider = [&](const std::vector<int>& states, double cost_s) {
      std::vector<int> links{first};
      const Vec2 start = law_.frame_on(first, 0).at;
      Vec2 first_turn = start;
      Vec2 last_turn = start;
      size_t street = 0;
      for (const int state : states) {
        links.push_back(trails_.last_link_of(found.trail_of(state)));
        if (std::exchange(street, found.street_of(state)) == street) continue;
        last_turn = law_.frame_on(links.back(), 0).at;
        if (street == 1) first_turn = last_turn;
      }
      const Vec2 end = law_.frame_on(links.back(), map_.links[links.back()].length_m()).at;
      const double spread_m = closed ? 0 : distance(start, first_turn) + distance(last_turn, end);
      const std::pair score(-std::round(spread_m),
                            cost_s + (closed ? 0 : cost_along_s(first, map_.links[first].length_m())));
      if (closed) links.pop_back();
      if (score < best_score) std::tie(best_score, best_links) = std::tie(score, links);
    };
    if (last == 0 && !closed) consider({}, 0);
    for (int state = 0; state < count_of(found.cost_s); ++state) {
      if (found.cost_s[state] == infinity) continue;
      streets_reached = std::max(streets_reached, found.street_of(state));
      const int link = trails_.last_link_of(found.trail_of(state));
      const bool ends_it = closed ? link == first : streets[last].has_road[map_.links[link].road];
      if (found.street_of(state) == last && ends_it) consider(found.states_to(state), found.cost_s[state]);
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
