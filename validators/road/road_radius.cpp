#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "geometry/roads/plan/banking.h"
#include "kinds/road/facts.h"

namespace bakewell::road_radius {

void check(const RoadFacts& road, RuleContext& context) {
  const Bend bend = tightest_bend(road.plan, road.design);
  if (road.design.roundabout || bend.radius_m >= road.design.type.least_radius_m) return;
  const std::string message = fmt::format(
      "Its tightest bend, at {}, has a radius of {:.1f} m. At {:.0f} {} this type should have {:g} m or more.",
      place_text(bend.at), bend.radius_m, road.speed(), road.speed_unit_text(), road.design.type.least_radius_m);
  context.report(message, bend.at)
      .measuring("metres short", round_to(road.design.type.least_radius_m - bend.radius_m, 10))
      .is_told_once_a_file = road.design.is_mapped;
}

const Rule rule({.id = "road-radius",
                 .severity = Severity::warning,
                 .finds = "A bend that is tighter than the road's type and speed call for.",
                 .harm = "Traffic at the speed limit leaves the road there.",
                 .fix = "Widen the bend, or lower the road's speed or type.",
                 .worst_of_alias_by = "metres short"},
                check);

}  // namespace bakewell::road_radius
