#include "validators/roads/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("road-radius", "A bend that is tighter than the road's type and speed call for.",
                "Traffic at the speed limit leaves the road there.",
                "Widen the bend, or lower the road's speed or type.");

}  // namespace

Findings check_radius(const Subject& subject, const Road& road) {
  const Bend bend = tightest_bend(road.plan, road.design);
  if (road.design.roundabout || bend.radius_m >= road.design.type.least_radius_m) return {};
  return {rule.found(
      subject,
      fmt::format(
          "Its tightest bend, at {}, has a radius of {:.1f} m. At {:.0f} mph this type should have {:g} m or more.",
          place_text(bend.at), bend.radius_m, road.design.type.speed_kph / kph_per_mph,
          road.design.type.least_radius_m),
      bend.at)};
}

}  // namespace bakewell
