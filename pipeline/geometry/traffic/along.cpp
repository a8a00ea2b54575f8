#include "geometry/traffic/along.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/errors.h"
#include "geometry/roads/plan/frames.h"
#include "geometry/traffic/links.h"

namespace bakewell {
namespace {

constexpr double lane_step_m = 1;
constexpr double turn_m = 6;

/// Where a route leaves one road and joins the next.
struct Turn {
  double leave_m = 0;
  double join_m = 0;
};

std::vector<Turn> turns_between(const Road& from, const Road& to) {
  std::vector<Turn> turns;
  for (const Intersection& intersection : find_intersections({from, to}, 0)) {
    if (intersection.kind == Intersection::Kind::overpass || intersection.first.road == intersection.second.road)
      continue;
    turns.push_back(intersection.first.road == 0 ? Turn{intersection.first.chainage_m, intersection.second.chainage_m}
                                                 : Turn{intersection.second.chainage_m, intersection.first.chainage_m});
  }
  if (turns.empty() || &from == &to)
    throw FormatError(fmt::format("road/{} does not lead on to road/{}", from.name, to.name));
  return turns;
}

double far_end_m(const Road& road, double from_m) {
  return from_m < road.plan.length_m() / 2 ? road.plan.length_m() : 0;
}

/// Of several places where two roads meet, the route takes the nearest that it can drive on to.
Turn choose_turn(const Road& from, const Road& to, std::optional<double> entered_m) {
  const std::vector<Turn> turns = turns_between(from, to);
  const auto cost = [&](const Turn& turn) {
    const double ahead_m = entered_m ? turn.leave_m - *entered_m : from.plan.length_m() - turn.leave_m;
    const bool wrong_way =
        entered_m && ((from.design.one_way && !from.design.closed && ahead_m < 0) || std::abs(ahead_m) < turn_m);
    return std::pair(wrong_way, std::abs(ahead_m));
  };
  return *std::min_element(turns.begin(), turns.end(), [&](const Turn& a, const Turn& b) { return cost(a) < cost(b); });
}

struct LanePoint {
  DrawnPoint point;
  Vec2 heading;
};

LanePoint in_lane(const Leg& leg, double chainage_m) {
  const Road& road = *leg.driven.road;
  const RoadFrames& frames = road.plan.frames;
  if (road.design.closed) chainage_m -= std::floor(chainage_m / road.plan.length_m()) * road.plan.length_m();
  const Frame frame = frame_at(frames, chainage_m);

  const Vec2 heading = frame.heading * leg.direction();
  const double offset_m = road.lane_offset_m(road.design.one_way || leg.direction() > 0 ? 1 : -1, 0, frame);
  return {{frame.at + right_of(frame.heading) * offset_m, (*leg.driven.centre_z)[frame_from(frames, chainage_m)]},
          heading};
}

/// How much of a leg a turn takes at one of its ends. A slip road is left where it enters the lanes that it joins.
double room_m(const Leg& leg, double chainage_m, const Leg& other) {
  const Road& road = *leg.driven.road;
  const RoadPlan& plan = road.plan;
  const double corner_m = std::max(turn_m, turn_room_m(road, *other.driven.road));
  if (road.design.closed) return corner_m;
  return std::max({corner_m, plan.merged_m[0] - chainage_m, plan.merged_m[1] - (plan.length_m() - chainage_m)});
}

void add_turn(const LanePoint& from, const LanePoint& to, std::vector<DrawnPoint>& points) {
  for (const Vec2 place : curve_between(from.point.at, from.heading, to.point.at, to.heading))
    points.push_back({place});
}

}  // namespace

std::vector<Leg> plan_legs(const std::vector<DrivenRoad>& roads, bool closed) {
  const size_t count = roads.size();
  const Road& first = *roads.front().road;
  if (count == 1 && closed && !first.design.closed)
    throw FormatError(fmt::format("the route is closed, but road/{} is no loop", first.name));
  if (count == 1) return {{roads.front(), 0, first.plan.length_m()}};
  std::vector<Leg> legs(count);
  for (size_t i = 0; i < count; ++i) legs[i].driven = roads[i];
  for (size_t i = 0; i < count - size_t{!closed}; ++i) {
    const Turn turn =
        choose_turn(*roads[i].road, *roads[(i + 1) % count].road, i > 0 ? std::optional(legs[i].from_m) : std::nullopt);
    legs[i].to_m = turn.leave_m;
    legs[(i + 1) % count].from_m = turn.join_m;
  }
  if (!closed) {
    const Road& last = *roads.back().road;
    legs.front().from_m = first.design.one_way ? 0 : far_end_m(first, legs.front().to_m);
    legs.back().to_m = last.design.one_way ? last.plan.length_m() : far_end_m(last, legs.back().from_m);
  }
  for (Leg& leg : legs) {
    const Road& road = *leg.driven.road;
    if (std::abs(leg.to_m - leg.from_m) < lane_step_m ||
        (road.design.closed && std::abs(leg.to_m - leg.from_m) > road.plan.length_m() - lane_step_m)) {
      if (!road.design.closed) {
        throw FormatError(fmt::format("it would join and leave road/{} at the same place{}", road.name,
                                      road.design.one_way ? ", as that road is one-way" : ""));
      }
      leg.to_m = leg.from_m + road.plan.length_m();  // A whole lap.
      continue;
    }
    const bool long_way = std::abs(leg.to_m - leg.from_m) > road.plan.length_m() / 2;
    if (road.design.closed && (road.design.one_way ? leg.to_m < leg.from_m : long_way))
      leg.to_m -= leg.direction() * road.plan.length_m();
    if (road.design.one_way && leg.to_m < leg.from_m - turn_m)
      throw FormatError(fmt::format("it would drive the wrong way up one-way road/{}", road.name));
  }
  return legs;
}

std::vector<DrawnPoint> drive_legs(std::vector<Leg> legs, bool closed) {
  const bool loops = closed && legs.size() > 1;
  for (size_t i = 0; i < legs.size(); ++i) {
    Leg& leg = legs[i];
    const double leaving_m = room_m(leg, leg.from_m, legs[(i + legs.size() - 1) % legs.size()]);
    const double arriving_m = room_m(leg, leg.to_m, legs[(i + 1) % legs.size()]);
    const double scale =
        leg.direction() * std::min(1.0, 0.9 * std::abs(leg.to_m - leg.from_m) / (leaving_m + arriving_m));
    if (i > 0 || loops) leg.from_m += leaving_m * scale;
    if (i + 1 < legs.size() || loops) leg.to_m -= arriving_m * scale;
  }
  std::vector<DrawnPoint> points;
  for (size_t i = 0; i < legs.size(); ++i) {
    const Leg& leg = legs[i];
    const int steps = std::max(1, ceil_int(std::abs(leg.to_m - leg.from_m) / lane_step_m));
    for (int step = 0; step <= steps; ++step) {
      const LanePoint next = in_lane(leg, mix(leg.from_m, leg.to_m, static_cast<double>(step) / steps));
      // On the inside of a sharp bend the lane's own line loops back.
      if (step == 0 || dot(next.point.at - points.back().at, next.heading) > 0) points.push_back(next.point);
    }
    const Leg& following = legs[(i + 1) % legs.size()];
    if (i + 1 < legs.size() || loops) add_turn(in_lane(leg, leg.to_m), in_lane(following, following.from_m), points);
  }
  return points;
}

}  // namespace bakewell
