#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "diagnostics/rule.h"
#include "kinds/route/facts.h"

namespace bakewell::route_hold_cone {

void check_hold(const HoldSpec& hold, const SeatedRouteFacts& facts, RuleContext& context) {
  if (!hold.range_m || !hold.half_angle_deg) return;
  double narrowest_m = infinity;
  AssetId owner;
  for (const Surface& seat : facts.route.seats) {
    if (!seat.owner.is(road_id) || seat.owner == owner) continue;
    if (const RoadFigures* road = facts.figures_of(seat.owner); road != nullptr && road->width_m < narrowest_m) {
      narrowest_m = road->width_m;
      owner = seat.owner;
    }
  }
  const double width_m = 2 * *hold.range_m * std::sin(radians(std::min(*hold.half_angle_deg, 90.0)));
  if (width_m <= narrowest_m) return;
  const std::string message =
      fmt::format("Its hold for '{}' looks {:g} m ahead at ±{:g}°, a cone {:.1f} m wide, and {} is {:g} m wide.",
                  hold.waits_for, *hold.range_m, *hold.half_angle_deg, width_m, owner.text(), narrowest_m);
  context
      .report(message, {},
              fmt::format("Narrow `half_angle` to {}° or less, or shorten `range`.",
                          floor_int(degrees(std::asin(narrowest_m / 2 / *hold.range_m)))))
      .naming({hold.waits_for})
      .measuring("metres too wide", round_to(width_m - narrowest_m, 10));
}

void check(const SeatedRouteFacts& facts, RuleContext& context) {
  for (const HoldSpec& hold : facts.spec.holds) check_hold(hold, facts, context);
}

const Rule rule({.id = "route-hold-cone",
                 .severity = Severity::warning,
                 .finds = "A hold whose detection cone is wider than the narrowest carriageway on its route.",
                 .harm = "The vehicle stops for people on the pavement.",
                 .fix = "Narrow `half_angle`, or shorten `range`."},
                check);

}  // namespace bakewell::route_hold_cone
