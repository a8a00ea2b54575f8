#include "geometry/roads/plan/intersections.h"

#include <map>

#include "geometry/roads/plan/frames.h"
#include "geometry/roads/plan/road_index.h"

namespace bakewell {
namespace {

void add_end_intersections(const std::vector<Road>& roads, const RoadIndex& index,
                           std::vector<Intersection>& intersections) {
  for (int number = 0; number < count_of(index.ends()); ++number) {
    const End& end = index.ends()[number];
    const std::vector<int> partners = index.partners(number);
    bool lands = false;
    for (const Landing& landing : index.landings(end)) {
      const Road& other = roads[landing.touch.road];
      const bool passes_under = !are_level(other, roads[end.touch.road]) && partners.size() == 1 &&
                                are_level(roads[index.ends()[partners[0]].touch.road], roads[end.touch.road]);
      const bool is_partner = std::any_of(partners.begin(), partners.end(), [&](int partner) {
        const Touch touch = index.ends()[partner].touch;
        return touch.road == landing.touch.road &&
               std::abs(touch.chainage_m - landing.touch.chainage_m) < 2 * joined_ends_m;
      });
      if (landing.distance_m > std::max(joined_ends_m, other.design.section.width_m / 2) || is_partner ||
          passes_under || (landing.at_end && !partners.empty()))
        continue;
      intersections.push_back({Intersection::Kind::landing, end.touch, landing.touch, landing.at});
      lands = true;
    }
    for (const int partner : partners) {
      if (partner < number) continue;
      const End& other = index.ends()[partner];
      const bool butts =
          !lands && partners.size() == 1 && std::abs(turn_rad(end.outward, other.outward * -1)) < butt_turn_rad;
      intersections.push_back(
          {butts ? Intersection::Kind::butt : Intersection::Kind::ends, end.touch, other.touch, end.at});
    }
  }
}

/// Of two roads that cross, and of which one at least is a bridge or a tunnel.
bool is_upper(const std::vector<Road>& roads, Touch a, Touch b) {
  const Road& first = roads[a.road];
  const Road& second = roads[b.road];
  const auto storey = [](const RoadDesign& design) {
    return std::pair(int{design.is_bridge()} - int{design.is_tunnel()}, design.layer);
  };
  if (storey(first.design) != storey(second.design)) return storey(first.design) > storey(second.design);
  const auto pinned_z = [](const Road& road, Touch touch) {
    const auto& pins = road.plan.pins;
    const auto nearest = std::min_element(pins.begin(), pins.end(), [&](const Pin& p, const Pin& q) {
      return std::abs(p.chainage_m - touch.chainage_m) < std::abs(q.chainage_m - touch.chainage_m);
    });
    return nearest == pins.end() ? -infinity : nearest->z;
  };
  if (pinned_z(first, a) != pinned_z(second, b)) return pinned_z(first, a) > pinned_z(second, b);
  // The longer has more room to climb.
  return first.plan.length_m() > second.plan.length_m();
}

/// Those of `road` with itself and with later roads, of which `wanted` is one. They lie in its `bounds`.
void add_crossings(const std::vector<Road>& roads, const RoadIndex& index, int road, int wanted, const Box& bounds,
                   std::vector<Intersection>& intersections) {
  const RoadFrames& frames = roads[road].plan.frames;
  for (size_t frame = 0; frame + 1 < frames.size(); ++frame) {
    if (!bounds.overlaps(box_of(frames[frame].at, frames[frame + 1].at))) continue;
    index.for_each_crossing(frames[frame].at, frames[frame + 1].at, [&](Touch other, double share) {
      const Touch here{road, mix(frames[frame].chainage_m, frames[frame + 1].chainage_m, share)};
      if (other.road < road || (other.road == road && other.chainage_m < here.chainage_m + 1)) return;
      if (road != wanted && other.road != wanted) return;
      const Vec2 at = mix(frames[frame].at, frames[frame + 1].at, share);
      // A crossing at an end is that end's intersection, unless the road runs on under or over a bridge.
      const auto is_met = [&](const Intersection& intersection) {
        return distance(intersection.at, at) < 3 * joined_ends_m &&
               std::minmax(intersection.first.road, intersection.second.road) == std::minmax(road, other.road);
      };
      if (std::min(index.from_end_m(here), index.from_end_m(other)) < 2 * joined_ends_m &&
          std::any_of(intersections.begin(), intersections.end(), is_met))
        return;
      const bool are_on_ground = roads[road].design.is_on_ground() && roads[other.road].design.is_on_ground();
      if (are_on_ground || (other.road != road && share_a_node(roads[road], roads[other.road], at) == true)) {
        intersections.push_back({Intersection::Kind::crossing, here, other, at});
      } else {
        const bool upper = is_upper(roads, here, other);
        intersections.push_back({Intersection::Kind::overpass, upper ? here : other, upper ? other : here, at});
      }
    });
  }
}

/// Two ways may share a node and only touch there, as a ring does a street. Once their corners are rounded they cross
/// nowhere.
void add_touches(const std::vector<Road>& roads, int wanted, std::vector<Intersection>& intersections) {
  constexpr double farthest_m = 3;
  std::map<Vec2, std::vector<int>> roads_at;
  for (int road = 0; road < count_of(roads); ++road) {
    for (const Vec2 node : roads[road].spec.shared_nodes.value_or(std::vector<Vec2>{})) roads_at[node].push_back(road);
  }
  std::map<std::pair<int, int>, std::vector<Vec2>> places;
  for (const Intersection& intersection : intersections)
    places[std::minmax(intersection.first.road, intersection.second.road)].push_back(intersection.at);
  for (const auto& [node, sharers] : roads_at) {
    const auto is_here = [at = node](Vec2 place) { return distance(place, at) < node_reach_m; };
    for (const int a : sharers) {
      for (const int b : sharers) {
        if (a >= b || (a != wanted && b != wanted) ||
            std::any_of(places[{a, b}].begin(), places[{a, b}].end(), is_here))
          continue;
        const Foot first = nearest_foot(roads[a].plan.frames, node);
        const Foot second = nearest_foot(roads[b].plan.frames, node);
        if (std::max(first.distance_m, second.distance_m) > farthest_m) continue;
        intersections.push_back({Intersection::Kind::crossing,
                                 {a, first.chainage_m},
                                 {b, second.chainage_m},
                                 frame_at(roads[a].plan.frames, first.chainage_m).at});
        places[{a, b}].push_back(node);
      }
    }
  }
}

}  // namespace

std::vector<Intersection> find_intersections(const std::vector<Road>& roads, int road) {
  const RoadIndex index(roads);
  std::vector<Intersection> intersections;
  add_end_intersections(roads, index, intersections);
  const RoadPlan& plan = roads[road].plan;
  if (roads[road].design.closed)
    intersections.push_back({Intersection::Kind::butt, {road, 0}, {road, plan.length_m()}, plan.frames.front().at});
  // A crossing is always found from the first of its two roads, so that both get the same digits.
  const Box bounds = bounds_of(plan.frames).grown(joined_ends_m);
  for (int first = 0; first <= road; ++first) add_crossings(roads, index, first, road, bounds, intersections);
  add_touches(roads, road, intersections);
  return intersections;
}

}  // namespace bakewell
