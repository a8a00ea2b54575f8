#include "geometry/roads/markings/zebras.h"

#include <algorithm>
#include <utility>

namespace bakewell {
namespace {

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

void paint_zebras(const std::vector<Crossing>& crossings, const CrossingRules& rules, Marks& marks) {
  Marks stripes;
  for (const Crossing& crossing : crossings) {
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
