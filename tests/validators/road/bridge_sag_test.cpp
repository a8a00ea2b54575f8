#include "tests/support/rule_check.h"
#include "tests/validators/road/curved_road.h"

namespace bakewell {

TEST_CASE("bridge-sag finds a dip between a bridge's pins, and none beyond them") {
  const RuleCheck rule("bridge-sag");
  RoadFacts road = curved_road(500, 10);
  road.plan.pins = {{20, 2}, {60, 6}};
  road.design.structure = Structure::bridge;
  CHECK(rule.passes(road));
  road.centre_z[30] = 0.5;
  CHECK(mentions(rule.message(road), "its deck is 1.5 m lower than the pinned points"));
  road.design.structure = Structure::none;
  CHECK(rule.passes(road));
}

}  // namespace bakewell
