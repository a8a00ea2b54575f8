#include "geometry/roads/plan/joins.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

constexpr double merge_rad = radians(40);
constexpr double two_way_merge_rad = radians(25);
constexpr double least_taper_m = 14;
// Of taper, for each metre that an edge moves and each km/h of speed.
constexpr double taper_a_metre_and_kph = 0.25;
constexpr double longest_merge_m = 300;

int lane_total(const Road& road) { return road.design.section.lane_count(1) + road.design.section.lane_count(-1); }

Vec2 heading_at(const std::vector<Road>& roads, Touch touch) {
  return frame_at(roads[touch.road].plan.frames, touch.chainage_m).heading;
}

bool is_start(const std::vector<Road>& roads, Touch touch) {
  return touch.chainage_m < roads[touch.road].plan.length_m() / 2;
}

/// How far the line turns from one end into the other.
double turn_between_rad(const std::vector<Road>& roads, const Intersection& intersection) {
  const bool same_way = is_start(roads, intersection.first) != is_start(roads, intersection.second);
  return std::abs(
      turn_rad(heading_at(roads, intersection.first), heading_at(roads, intersection.second) * (same_way ? 1 : -1)));
}

bool could_run_on(const std::vector<Road>& roads, const Intersection& intersection) {
  const RoadDesign& a = roads[intersection.first.road].design;
  const RoadDesign& b = roads[intersection.second.road].design;
  const bool same_way = is_start(roads, intersection.first) != is_start(roads, intersection.second);
  return intersection.kind == Intersection::Kind::ends && a.type.rank == b.type.rank && a.one_way == b.one_way &&
         a.roundabout == b.roundabout && (same_way || !a.one_way) &&
         turn_between_rad(roads, intersection) < butt_turn_rad;
}

/// Each end carries on as one other at most: at a fork, the branch that leads.
void mark_running_on(const std::vector<Road>& roads, std::vector<Intersection>& intersections) {
  std::vector<Intersection*> candidates;
  for (Intersection& intersection : intersections) {
    intersection.runs_on = intersection.kind == Intersection::Kind::butt;
    if (could_run_on(roads, intersection)) candidates.push_back(&intersection);
  }
  const auto order = [&](const Intersection* intersection) {
    const Road& a = roads[intersection->first.road];
    const Road& b = roads[intersection->second.road];
    const bool merges = a.design.type.merges;
    return std::tuple(merges ? -lane_total(a) - lane_total(b) : 0, merges ? -a.plan.length_m() - b.plan.length_m() : 0,
                      turn_between_rad(roads, *intersection));
  };
  std::stable_sort(candidates.begin(), candidates.end(),
                   [&](const Intersection* a, const Intersection* b) { return order(a) < order(b); });
  std::set<std::pair<int, bool>> taken;
  for (Intersection* intersection : candidates) {
    const std::pair first(intersection->first.road, is_start(roads, intersection->first));
    const std::pair second(intersection->second.road, is_start(roads, intersection->second));
    if (taken.contains(first) || taken.contains(second)) continue;
    taken.insert({first, second});
    intersection->runs_on = true;
  }
}

void flare(Road& road, double from_m, const CrossSection& wider, bool same_way) {
  const CrossSection& own = road.design.section;
  const double wanted_m = (wider.width_m - own.width_m) / 2 * road.design.type.speed_kph * taper_a_metre_and_kph;
  const double length_m = std::min(std::max(least_taper_m, wanted_m), road.plan.length_m() / 2);
  for (Frame& frame : road.plan.frames) {
    const double share = ease(1 - std::abs(frame.chainage_m - from_m) / length_m);
    if (share <= 0) continue;
    frame.half_width_m = mix(own.width_m, wider.width_m, share) / 2;
    for (const Hand hand : both_hands) {
      const Roadside& mine = own.sides[hand];
      const Roadside& theirs = wider.sides[same_way ? hand : hand_of(-sign_of(hand))];
      if (mine.width_m > 0 && theirs.width_m > 0 && mine.has_footway() == theirs.has_footway())
        frame.sides_m[hand] = mix(mine.width_m, theirs.width_m, share);
    }
  }
}

/// Flares that road, if it is the narrower of the two.
void taper(std::vector<Road>& roads, int road, const Intersection& intersection) {
  const auto size = [&](Touch touch) {
    const CrossSection& section = roads[touch.road].design.section;
    return std::pair(section.width_m, section.sides[left_hand].width_m + section.sides[right_hand].width_m);
  };
  if (size(intersection.first) == size(intersection.second)) return;
  const bool first_is_narrower = size(intersection.first) < size(intersection.second);
  const Touch narrower = first_is_narrower ? intersection.first : intersection.second;
  const Touch wider = first_is_narrower ? intersection.second : intersection.first;
  if (narrower.road != road) return;
  flare(roads[narrower.road], narrower.chainage_m, roads[wider.road].design.section,
        is_start(roads, narrower) != is_start(roads, wider));
}

/// How far from one of its ends a branch has left the lanes of the road that leads it.
void measure_merged(std::vector<Road>& roads, Touch branch_end, Touch on_leader) {
  RoadPlan& plan = roads[branch_end.road].plan;
  const Road& leader = roads[on_leader.road];
  const bool at_start = is_start(roads, branch_end);
  if (std::min(branch_end.chainage_m, plan.length_m() - branch_end.chainage_m) > joined_ends_m) return;
  const auto is_in_lanes = [&](double along_m) {
    const Vec2 point = frame_at(plan.frames, at_start ? along_m : plan.length_m() - along_m).at;
    const Foot foot = nearest_foot(leader.plan.frames, point, on_leader.chainage_m - along_m - 10,
                                   on_leader.chainage_m + along_m + 10);
    const Hand hand = frame_at(leader.plan.frames, foot.chainage_m).hand_towards(point);
    return foot.distance_m < std::abs(leader.design.section.lanes_edge_m(hand)) + 1;
  };
  int metres = 0;
  while (metres < std::min(longest_merge_m, plan.length_m()) && is_in_lanes(metres)) ++metres;
  double& merged_m = plan.merged_m[at_start ? 0 : 1];
  merged_m = std::max<double>(merged_m, metres);
}

}  // namespace

bool run_together(const Road& a, Vec2 a_heading, const Road& b, Vec2 b_heading) {
  const auto is_slip = [](const Road& road) { return road.design.type.merges && road.design.one_way; };
  if (&a == &b || a.design.roundabout || b.design.roundabout || a.is_railway() != b.is_railway()) return false;
  if (!a.is_railway() && !is_slip(a) && !is_slip(b)) return false;
  const double turn = std::abs(turn_rad(a_heading, b_heading));
  if (a.is_railway()) return std::min(turn, pi - turn) < two_way_merge_rad;
  if (a.design.one_way && b.design.one_way) return turn < merge_rad;
  return (leads(a, b) ? b : a).design.one_way && std::min(turn, pi - turn) < two_way_merge_rad;
}

bool leads(const Road& a, const Road& b) {
  const auto standing = [](const Road& road) {
    return std::tuple(-road.design.priority, road.design.type.rank, -lane_total(road));
  };
  return standing(a) != standing(b) ? standing(a) < standing(b) : outranks(a, b);
}

JoinedRoad join_road(std::vector<Road> roads, int road) {
  std::vector<Intersection> intersections = find_intersections(roads, road);
  mark_running_on(roads, intersections);
  std::vector<NamedIntersection> own;
  for (const auto& intersection : intersections) {
    const auto& [kind, first, second, at, runs_on] = intersection;
    if (first.road != road && second.road != road) continue;
    own.push_back(
        {kind, {roads[first.road].name, first.chainage_m}, {roads[second.road].name, second.chainage_m}, at, runs_on});
    if (runs_on) taper(roads, road, intersection);
    if (runs_on || kind == Intersection::Kind::overpass) continue;
    if (!run_together(roads[first.road], heading_at(roads, first), roads[second.road], heading_at(roads, second)))
      continue;
    const auto [leader, branch] =
        leads(roads[first.road], roads[second.road]) ? std::pair(first, second) : std::pair(second, first);
    if (branch.road == road && !roads[road].is_railway()) measure_merged(roads, branch, leader);
  }
  return {std::move(roads[road]), std::move(own)};
}

}  // namespace bakewell
