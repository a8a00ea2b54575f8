#include "tests/support/rule_check.h"
#include "tests/validators/road/curved_road.h"

namespace bakewell {

TEST_CASE("road-ride holds a road to its type's figure") {
  const RuleCheck rule("road-ride");
  RoadFacts road = curved_road(500, 0);
  road.acceleration = {0.8, {3, 4}};
  CHECK(rule.passes(road));
  road.design.type.curves.ride_m_s2 = 0.5;
  CHECK(mentions(rule.message(road), "At (3.0, 4.0) and 20 mph, its vertical acceleration is 0.80 m/s²"));
}

}  // namespace bakewell
