#include "geometry/traffic/lane_layout.h"

#include <algorithm>
#include <cmath>

namespace bakewell {
namespace {

// Of a link, for its two setbacks together.
constexpr double most_set_back_share = 0.9;
constexpr double least_stop_setback_m = 1;
constexpr double farthest_wait_m = 25;
constexpr double waiting_clear_m = 1;
constexpr double arm_heading_over_m = 12;

/// A slip road's own lanes end where it enters those of the road that it joins.
double lane_setback_m(const WayDrawer& drawer, int link) {
  const Link& own = drawer.map().links[link];
  const RoadPlan& plan = drawer.road_of(link).plan;
  const double merged_m =
      own.runs_forward() ? plan.merged_m[0] - own.from_m : plan.merged_m[1] - (plan.length_m() - own.from_m);
  return std::max(drawer.setback_m(link, false), merged_m);
}

/// How far from its hub an arm has left the carriageways that it forks from at an acute angle.
double clear_of_forks_m(const LinkLaw& law, int arm) {
  const auto outward = [&](int link) {
    const double over_m = std::min(arm_heading_over_m, law.map.links[link].length_m());
    return unit(law.frame_on(link, over_m).at - law.frame_on(link, 0).at);
  };
  const auto half_width_m = [&](int link) { return law.road_of(link).design.section.width_m / 2; };
  double clear_m = 0;
  for (const int other : law.map.leaving[law.map.links[arm].from_hub]) {
    const double cosine = dot(outward(arm), outward(other));
    if (other == arm || cosine <= 0) continue;
    const double sine = std::max(0.05, std::abs(cross(outward(arm), outward(other))));
    clear_m = std::max(clear_m, (half_width_m(other) + half_width_m(arm) * cosine + waiting_clear_m) / sine);
  }
  return std::min(clear_m, farthest_wait_m);
}

}  // namespace

LaneReach reach_of_lanes(const WayDrawer& drawer, const LinkLaw& law, int link) {
  const Link& own = law.map.links[link];
  const Approach approach = law.approach_of(link);
  const double start_m = lane_setback_m(drawer, link);
  const double turn_m = lane_setback_m(drawer, reverse_of(link));
  const double room_m = most_set_back_share * own.length_m();
  const double fit = std::min(1.0, room_m / (start_m + turn_m));
  double wait_m = turn_m * fit;
  if (approach.stop_line_m) {
    wait_m = std::max(least_stop_setback_m, own.flow() * (own.to_m - *approach.stop_line_m));
  } else if (!approach.is_major && !law.road_of(link).is_railway()) {
    wait_m = std::max(wait_m, clear_of_forks_m(law, reverse_of(link)));
  }
  wait_m = std::min(wait_m, room_m - start_m * fit);
  return {start_m * fit, own.length_m() - wait_m, own.length_m() - std::min(wait_m, turn_m * fit)};
}

}  // namespace bakewell
