#include "geometry/roads/network/crossings.h"

#include <algorithm>
#include <utility>

#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

constexpr double off_road_slack_m = 2;
constexpr double junction_margin_m = 0.3;
constexpr double unnoticed_shift_m = 1;

using Room = std::pair<double, double>;

/// For each road, the ranges of chainage in which the middle of a crossing may lie.
std::vector<std::vector<Room>> rooms_for_crossings(const Network& network, const CrossingRules& rules) {
  std::vector<std::vector<Room>> taken(network.roads.size());
  for (const Junction& junction : network.junctions) {
    for (const Span& span : junction.spans)
      taken[span.road].emplace_back(network.stations[span.first].frame.chainage_m - junction_margin_m,
                                    network.stations[span.last].frame.chainage_m + junction_margin_m);
  }
  std::vector<std::vector<Room>> rooms(network.roads.size());
  for (size_t road = 0; road < rooms.size(); ++road) {
    // A dropped kerb must be up again where the next road starts.
    taken[road].emplace_back(network.roads[road].plan.length_m() - rules.kerb_taper_m, infinity);
    std::sort(taken[road].begin(), taken[road].end());
    double free_from_m = rules.kerb_taper_m;
    for (const auto& [from_m, to_m] : taken[road]) {
      if (from_m - free_from_m >= rules.length_m)
        rooms[road].emplace_back(free_from_m + rules.length_m / 2, from_m - rules.length_m / 2);
      free_from_m = std::max(free_from_m, to_m);
    }
  }
  return rooms;
}

double nearest_in_rooms(const std::vector<Room>& rooms, double wanted_m) {
  double nearest_m = infinity;
  for (const auto& [from_m, to_m] : rooms) {
    const double chainage_m = std::min(std::max(wanted_m, from_m), to_m);
    if (std::abs(chainage_m - wanted_m) < std::abs(nearest_m - wanted_m)) nearest_m = chainage_m;
  }
  return nearest_m;
}

/// Gives the chainage at which it is built, which may be that of another.
double add_crossing(Road& road, const CrossingSpec& wanted, double chainage_m, const RoadStandards& standards) {
  const CrossingRules& rules = standards.crossings;
  const bool takes_paint = !wanted.is_mapped || road.design.type.surface.empty();
  const bool is_marked = wanted.is_marked && takes_paint;
  for (Crossing& other : road.plan.crossings) {
    if (std::abs(other.frame.chainage_m - chainage_m) >= rules.length_m) continue;
    other.is_marked |= is_marked;
    return other.frame.chainage_m;
  }
  const double drop_m = std::max(0.0, standards.road_limits.kerb_height_m - rules.kerb_height_m);
  road.plan.crossings.push_back(
      {frame_at(road.plan.frames, round_mm(chainage_m)), is_marked, rules.length_m, rules.kerb_taper_m, drop_m});
  return chainage_m;
}

/// The parts of a mark that lie more than `margin_m` before and beyond the frame.
Marks cut_round(const Ring& mark, const Frame& frame, double margin_m) {
  Marks parts;
  for (const double way : {-1.0, 1.0}) {
    const Vec2 edge = frame.at + frame.heading * (way * margin_m);
    const Ring part = clip_to_right(mark, edge, edge - right_of(frame.heading) * way);
    if (part.size() >= 3) parts.push_back(part);
  }
  return parts;
}

}  // namespace

std::vector<StrayCrossing> place_crossings(Network& network, const RoadStandards& standards) {
  using enum StrayCrossing::Cause;
  const std::vector<std::vector<Room>> rooms = rooms_for_crossings(network, standards.crossings);
  std::vector<StrayCrossing> strays;
  for (int number = 0; number < count_of(network.roads); ++number) {
    Road& road = network.roads[number];
    for (const CrossingSpec& wanted : road.spec.crossings) {
      const Foot foot = nearest_foot(road.plan.frames, wanted.at);
      const double chainage_m = nearest_in_rooms(rooms[number], foot.chainage_m);
      const double shift_m = std::abs(chainage_m - foot.chainage_m);
      if (foot.distance_m > frame_at(road.plan.frames, foot.chainage_m).outer_m() + off_road_slack_m) {
        strays.push_back({number, wanted, off_road, foot.distance_m});
      } else if (shift_m > standards.crossings.most_shift_m) {
        strays.push_back({number, wanted, no_room});
      } else {
        const double moved_m = std::abs(add_crossing(road, wanted, chainage_m, standards) - foot.chainage_m);
        if (moved_m > unnoticed_shift_m) strays.push_back({number, wanted, moved, moved_m});
      }
    }
    std::sort(road.plan.crossings.begin(), road.plan.crossings.end(),
              [](const Crossing& a, const Crossing& b) { return a.frame.chainage_m < b.frame.chainage_m; });
  }
  return strays;
}

void paint_crossings(const Road& road, const CrossingRules& rules, Marks& marks) {
  Marks stripes;
  for (const Crossing& crossing : road.plan.crossings) {
    if (!crossing.is_marked) continue;
    const Frame& frame = crossing.frame;
    const double clear_m = crossing.length_m / 2 + rules.stripe_m;
    const auto is_near = [&](Vec2 point) { return distance(point, frame.at) < frame.half_width_m + 2 * clear_m; };
    for (const Ring& mark : std::exchange(marks, {}))
      append(marks, std::any_of(mark.begin(), mark.end(), is_near) ? cut_round(mark, frame, clear_m) : Marks{mark});

    // As many as leave at least half a gap at each kerb.
    const int count = std::max(1, floor_int(frame.half_width_m / rules.stripe_m));
    const Vec2 half_along = frame.heading * (crossing.length_m / 2);
    for (int stripe = 0; stripe < count; ++stripe) {
      const double left_m = (2 * stripe - count + 0.5) * rules.stripe_m;
      const Vec2 left = frame.across(left_m);
      const Vec2 right = frame.across(left_m + rules.stripe_m);
      stripes.push_back({left - half_along, left + half_along, right + half_along, right - half_along});
    }
  }
  append(marks, stripes);
}

}  // namespace bakewell
