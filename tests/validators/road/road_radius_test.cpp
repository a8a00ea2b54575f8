#include "tests/support/rule_check.h"
#include "tests/validators/road/curved_road.h"

namespace bakewell {

TEST_CASE("road-radius measures the bend, and spares a roundabout") {
  const RuleCheck rule("road-radius");
  RoadFacts road = curved_road(40, 0);
  road.design.type.least_radius_m = 35;
  CHECK(rule.passes(road));
  road.design.type.least_radius_m = 90;
  CHECK(mentions(rule.message(road), "has a radius of 40.0 m"));
  road.design.roundabout = true;
  CHECK(rule.passes(road));
}

}  // namespace bakewell
