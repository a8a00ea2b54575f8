#include "validators/bakes/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("route-hold-cone", "A hold whose detection cone is wider than the narrowest carriageway on its route.",
                "The vehicle stops for people on the pavement.", "Narrow `half_angle`, or shorten `range`.");

}  // namespace

Findings check_hold_cone(const Subject& subject, const HoldSpec& hold, const SeatedRoute& route,
                         const RoadFigures& figures) {
  if (!hold.range_m || !hold.half_angle_deg) return {};
  double narrowest_m = infinity;
  std::string owner;
  for (size_t i = 0; i < route.seats.size(); ++i) {
    const std::string& here = route.seats[i].owner;
    if ((i > 0 && here == route.seats[i - 1].owner) || !here.starts_with("road/")) continue;
    if (const auto road = figures(here); road && road->width_m < narrowest_m) {
      narrowest_m = road->width_m;
      owner = here;
    }
  }
  const double width_m = 2 * *hold.range_m * std::sin(radians(std::min(*hold.half_angle_deg, 90.0)));
  if (width_m <= narrowest_m) return {};
  return {rule.found(
      subject,
      fmt::format("Its hold for '{}' looks {:g} m ahead at ±{:g}°, a cone {:.1f} m wide, and {} is {:g} m wide.",
                  hold.waits_for, *hold.range_m, *hold.half_angle_deg, width_m, owner, narrowest_m),
      {},
      fmt::format("Narrow `half_angle` to {}° or less, or shorten `range`.",
                  floor_int(degrees(std::asin(narrowest_m / 2 / *hold.range_m)))))};
}

}  // namespace bakewell
