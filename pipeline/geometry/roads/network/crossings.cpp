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

/// The ranges of chainage in which the middle of a crossing may lie.
std::vector<Room> rooms_for_crossings(const Network& network, int road, const CrossingRules& rules) {
  std::vector<Room> taken;
  for (const Network::Arm& arm : network.arms(road))
    taken.emplace_back(network.frame(arm.span.first).chainage_m - junction_margin_m,
                       network.frame(arm.span.last).chainage_m + junction_margin_m);
  // A dropped kerb must be up again where the next road starts.
  taken.emplace_back(network.road(road).plan.length_m() - rules.kerb_taper_m, infinity);
  std::sort(taken.begin(), taken.end());
  std::vector<Room> rooms;
  double free_from_m = rules.kerb_taper_m;
  for (const auto& [from_m, to_m] : taken) {
    if (from_m - free_from_m >= rules.length_m)
      rooms.emplace_back(free_from_m + rules.length_m / 2, from_m - rules.length_m / 2);
    free_from_m = std::max(free_from_m, to_m);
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
double add_crossing(const Road& road, const CrossingSpec& wanted, double chainage_m, const RoadStandards& standards,
                    std::vector<Crossing>& crossings) {
  const CrossingRules& rules = standards.crossings;
  const bool takes_paint = !wanted.is_mapped || road.design.type.surface.empty();
  const bool is_marked = wanted.is_marked && takes_paint;
  for (Crossing& other : crossings) {
    if (std::abs(other.frame.chainage_m - chainage_m) >= rules.length_m) continue;
    other.is_marked |= is_marked;
    return other.frame.chainage_m;
  }
  const double drop_m = std::max(0.0, standards.road_limits.kerb_height_m - rules.kerb_height_m);
  crossings.push_back(
      {frame_at(road.plan.frames, round_mm(chainage_m)), is_marked, rules.length_m, rules.kerb_taper_m, drop_m});
  return chainage_m;
}

}  // namespace

void place_crossings(const Network& network, int road, const RoadStandards& standards, RoadLayout& layout) {
  using enum StrayCrossing::Cause;
  const Road& own = network.road(road);
  const std::vector<Room> rooms = rooms_for_crossings(network, road, standards.crossings);
  for (const CrossingSpec& wanted : own.spec.crossings) {
    const Foot foot = nearest_foot(own.plan.frames, wanted.at);
    const double chainage_m = nearest_in_rooms(rooms, foot.chainage_m);
    if (foot.distance_m > frame_at(own.plan.frames, foot.chainage_m).outer_m() + off_road_slack_m) {
      layout.stray_crossings.push_back({wanted, off_road, foot.distance_m});
    } else if (std::abs(chainage_m - foot.chainage_m) > standards.crossings.most_shift_m) {
      layout.stray_crossings.push_back({wanted, no_room});
    } else {
      const double moved_m =
          std::abs(add_crossing(own, wanted, chainage_m, standards, layout.crossings) - foot.chainage_m);
      if (moved_m > unnoticed_shift_m) layout.stray_crossings.push_back({wanted, moved, moved_m});
    }
  }
  std::sort(layout.crossings.begin(), layout.crossings.end(),
            [](const Crossing& a, const Crossing& b) { return a.frame.chainage_m < b.frame.chainage_m; });
}

}  // namespace bakewell
