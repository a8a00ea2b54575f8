#include "geometry/roads/plan/holes.h"

#include <algorithm>

namespace bakewell {
namespace {

// For the slope at its end, and for a flare that it may yet be given.
constexpr double hole_margin_m = 2;
constexpr double shortest_cut_road_m = 10;

}  // namespace

std::optional<std::array<double, 2>> cut_at_holes(const Road& road, const std::vector<Box>& holes) {
  if (!road.design.is_on_ground() || road.design.closed || road.design.is_locked) return std::nullopt;
  std::optional<std::array<double, 2>> cut_m;
  double longest_m = shortest_cut_road_m;
  double from_m = infinity;
  for (const Frame& frame : road.plan.frames) {
    const Box area = Box::around(frame.at, frame.outer_m() + hole_margin_m);
    const bool is_clear =
        std::none_of(holes.begin(), holes.end(), [&](const Box& hole) { return hole.overlaps(area); });
    from_m = is_clear ? std::min(from_m, frame.chainage_m) : infinity;
    if (frame.chainage_m - from_m <= longest_m) continue;
    longest_m = frame.chainage_m - from_m;
    cut_m = {from_m, road.plan.length_m() - frame.chainage_m};
  }
  return longest_m < road.plan.length_m() ? cut_m : std::nullopt;
}

}  // namespace bakewell
