#include "geometry/roads/plan/snapping.h"

#include <array>
#include <map>

#include "geometry/roads/plan/draw.h"
#include "geometry/roads/plan/frames.h"
#include "geometry/roads/plan/joins.h"
#include "geometry/roads/plan/locks.h"
#include "geometry/roads/plan/road_index.h"

namespace bakewell {
namespace {

// Metres along for each metre across.
constexpr double slip_taper = 10;
constexpr int most_lengthening_m = 30;
constexpr double most_given_share = 0.45;
constexpr double abutment_clearance_m = 1;
// The ground takes a few cells to climb behind a portal, and must have done so under the road above.
constexpr double portal_clearance_m = 7;
constexpr double split_cosine = 0.85;
constexpr double least_split_leg_m = 5;
// So that no wedge opens between the square ends of a trunk and an arm.
constexpr double split_overlap_m = 1.2;

/// Whether, of two loose ends that face each other, this is the one that waits for the other to come to it.
bool waits_for(const std::vector<Road>& roads, const RoadIndex& index, const End& end, const Landing& landing) {
  const auto& ends = index.ends();
  const auto other = std::find_if(ends.begin(), ends.end(), [&](const End& candidate) {
    return candidate.touch.road == landing.touch.road && candidate.side == int{landing.touch.chainage_m > 0.5};
  });
  if (other == ends.end() || !index.partners(static_cast<int>(other - ends.begin())).empty()) return false;
  if (const auto kept = kept_end(roads[other->touch.road], other->side)) return kept->extend_to.has_value();
  const auto theirs = index.landings(*other);
  const bool comes = !theirs.empty() && theirs.front().touch.road == end.touch.road &&
                     dot(unit(theirs.front().at - other->at), other->outward) > 0.3;
  return comes && (end.touch.road == other->touch.road ? end.side == 0
                                                       : outranks(roads[end.touch.road], roads[other->touch.road]));
}

/// A slip road that stops beside a carriageway runs on until it lies just inside it.
std::optional<Vec2> merging_place(const std::vector<Road>& roads, const End& end, const Landing& landing) {
  const Road& slip = roads[end.touch.road];
  const Road& other = roads[landing.touch.road];
  const Frame beside = frame_at(other.plan.frames, landing.touch.chainage_m);
  const double inside_m = std::max(0.0, beside.half_width_m - slip.design.section.width_m / 2);
  if (landing.at_end || landing.distance_m < std::max(inside_m + 1, beside.half_width_m - 1) ||
      !run_together(slip, end.outward * (end.side == 0 ? -1 : 1), other, beside.heading))
    return std::nullopt;
  const double taper_m = std::copysign(slip_taper * (landing.distance_m - inside_m), dot(end.outward, beside.heading));
  const double chainage_m = std::clamp(beside.chainage_m + taper_m, 0.0, other.plan.length_m());
  return frame_at(other.plan.frames, chainage_m).across(sign_of(beside.hand_towards(end.at)) * inside_m);
}

EndChange snap(const std::vector<Road>& roads, const RoadIndex& index, const End& end) {
  const auto landings = index.landings(end);
  if (landings.empty() || landings.front().distance_m <= joined_ends_m) return {};
  const Landing& landing = landings.front();
  const RoadPlan& plan = roads[end.touch.road].plan;
  // The distance along a straight from the end to where it crosses the other road.
  const auto reach_m = [&](Vec2 to) {
    double least_m = infinity;
    index.for_each_crossing(end.at, to, [&](Touch touch, double share) {
      const bool is_self =
          touch.road == end.touch.road && std::abs(touch.chainage_m - end.touch.chainage_m) < 4 * landing.distance_m;
      if (touch.road == landing.touch.road && !is_self) least_m = std::min(least_m, share * distance(end.at, to));
    });
    return least_m;
  };
  const double search_m = 2.2 * landing.distance_m;
  const double back_m = std::min(search_m, plan.length_m() / 3);
  const double overshoot_m = reach_m(frame_at(plan.frames, end.side == 0 ? back_m : plan.length_m() - back_m).at);
  if (overshoot_m < infinity)
    return roads[landing.touch.road].design.is_on_ground() ? EndChange{.trim_m = overshoot_m} : EndChange{};
  if (const auto place = merging_place(roads, end, landing)) return {.extend_to = place};
  if (dot(unit(landing.at - end.at), end.outward) < 0.3 || (landing.at_end && waits_for(roads, index, end, landing)))
    return {};
  const double ahead_m = landing.at_end ? infinity : reach_m(end.at + end.outward * search_m);
  return {.extend_to = ahead_m < infinity ? end.at + end.outward * ahead_m : landing.at};
}

/// How much of its approach a bridge or a tunnel must take over, to end clear of the roads that it crosses.
int lengthening_m(const std::vector<Road>& roads, const RoadIndex& index, const End& end, const End& approach) {
  const Road& structure = roads[end.touch.road];
  const RoadPlan& plan = roads[approach.touch.road].plan;
  if (structure.design.is_on_ground() || !roads[approach.touch.road].design.is_on_ground()) return 0;
  if (const auto given = kept_end(roads[approach.touch.road], approach.side)) return floor_int(given->trim_m + 0.5);
  if (const auto taken = kept_end(structure, end.side)) {
    const Foot foot = nearest_foot(plan.frames, taken->extend_to.value_or(approach.at));
    const double along_m = approach.side == 0 ? foot.chainage_m : plan.length_m() - foot.chainage_m;
    return floor_int(std::min(along_m + 0.5, plan.length_m() * most_given_share + 1));
  }
  std::vector<Touch> crossed;
  const RoadFrames& frames = structure.plan.frames;
  for (size_t frame = 0; frame + 1 < frames.size(); ++frame) {
    index.for_each_crossing(frames[frame].at, frames[frame + 1].at, [&](Touch other, double /*share*/) {
      const bool is_own = other.road == end.touch.road || other.road == approach.touch.road;
      const bool is_at_end =
          index.from_end_m({end.touch.road, frames[frame].chainage_m}) < 2 && index.from_end_m(other) < 2;
      if (!is_own && !is_at_end && share_a_node(structure, roads[other.road], frames[frame].at) != true)
        crossed.push_back(other);
    });
  }
  const auto is_over_a_road = [&](int along_m) {
    const Frame frame = frame_at(plan.frames, approach.side == 0 ? along_m : plan.length_m() - along_m);
    return std::any_of(crossed.begin(), crossed.end(), [&](Touch other) {
      const RoadFrames& theirs = roads[other.road].plan.frames;
      const Frame near =
          frame_at(theirs, nearest_foot(theirs, frame.at, other.chainage_m - 100, other.chainage_m + 100).chainage_m);
      return std::any_of(both_hands.begin(), both_hands.end(), [&](Hand hand) {
        const Foot foot =
            nearest_foot(theirs, frame.across(frame.outline_m(hand)), near.chainage_m - 20, near.chainage_m + 20);
        return foot.distance_m <
               near.outer_m() + (structure.design.is_bridge() ? abutment_clearance_m : portal_clearance_m);
      });
    });
  };
  int metres = 0;
  while (metres < std::min<double>(most_lengthening_m, plan.length_m() * most_given_share) && is_over_a_road(metres))
    ++metres;
  // Less would leave a stub that is too short to draw.
  return metres == 1 ? 2 : metres;
}

/// Where a two-way road parts into two one-way roads, each starts from its own half of it, and not from the middle.
std::optional<Vec2> place_in_split(const std::vector<Road>& roads, const End& end, End trunk, End twin) {
  const auto road_of = [&](const End& any) -> const Road& { return roads[any.touch.road]; };
  if (road_of(trunk).design.one_way) std::swap(trunk, twin);
  const auto is_arm = [&](const End& arm) {
    const Road& road = road_of(arm);
    const auto& points = road.spec.points;
    const Vec2 next = points[arm.side == 0 ? 1 : points.size() - 2].at;
    return road.design.one_way && !road.design.roundabout && !road.design.closed && are_level(road, road_of(trunk)) &&
           dot(next - arm.at, trunk.outward) > least_split_leg_m && dot(arm.outward, trunk.outward) < -split_cosine;
  };
  const double turn = cross(twin.outward, end.outward);
  if (road_of(trunk).design.one_way || !is_arm(end) || !is_arm(twin) || end.side == twin.side || turn == 0 ||
      road_of(trunk).plan.length_m() < least_split_leg_m)
    return std::nullopt;
  const double aside_m = std::copysign(road_of(trunk).design.section.width_m / 4, turn);
  return round_mm(trunk.at + right_of(trunk.outward) * aside_m - trunk.outward * split_overlap_m);
}

EndChange change_of_end(const std::vector<Road>& roads, const RoadIndex& index, int number) {
  const End& end = index.ends()[number];
  if (const auto kept = kept_end(roads[end.touch.road], end.side)) return *kept;
  const std::vector<int> partners = index.partners(number);
  if (partners.empty()) return snap(roads, index, end);
  if (partners.size() == 2) {
    if (const auto place = place_in_split(roads, end, index.ends()[partners[0]], index.ends()[partners[1]]))
      return {.move_to = place};
  }
  for (const int partner : partners) {
    const bool is_only_approach = index.partners(partner).size() == 1;
    const double given_m = is_only_approach ? lengthening_m(roads, index, index.ends()[partner], end) : 0;
    if (given_m > 0) return {.trim_m = given_m};
  }
  const End& approach = index.ends()[partners.front()];
  const double taken_m = partners.size() == 1 ? lengthening_m(roads, index, end, approach) : 0;
  if (taken_m == 0) return {};
  const RoadPlan& plan = roads[approach.touch.road].plan;
  return {frame_at(plan.frames, approach.side == 0 ? taken_m : plan.length_m() - taken_m).at};
}

}  // namespace

std::optional<RoadPlan> snap_ends(const std::vector<Road>& roads, int road, const RoadLimits& limits) {
  const RoadIndex index(roads);
  std::array<EndChange, 2> changes;
  for (int number = 0; number < count_of(index.ends()); ++number) {
    if (const End& end = index.ends()[number]; end.touch.road == road)
      changes[end.side] = change_of_end(roads, index, number);
  }
  const auto moves = [](const EndChange& change) { return change.extend_to || change.move_to || change.trim_m > 0; };
  if (!moves(changes[0]) && !moves(changes[1])) return std::nullopt;
  return draw_road(roads[road].spec, roads[road].design.section, limits, changes[0], changes[1]);
}

std::vector<Box> snapping_areas(const Road& road) {
  // A bridge looks along its approach, and an end looks at the end that faces it.
  const double reach_m = 2 * most_lengthening_m + road.plan.frames.front().outer_m();
  return {Box::around(road.plan.frames.front().at, reach_m), Box::around(road.plan.frames.back().at, reach_m)};
}

}  // namespace bakewell
