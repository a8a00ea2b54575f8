#include "tests/support/rule_check.h"
#include "tests/validators/road/curved_road.h"

namespace bakewell {

TEST_CASE("road-headroom reports each road that a bridge is too low over") {
  const RuleCheck rule("road-headroom");
  RoadFacts bridge = curved_road(500, 0);
  bridge.wanted_headroom_m = 5.3;
  bridge.overpasses = {{road_id("high"), {1, 2}, 5.26}, {road_id("low"), {3, 4}, 4}};
  CHECK(rule.message(bridge) == "It leaves 4.0 m of headroom over road/low at (3.0, 4.0), where 5.3 m is wanted.");
}

TEST_CASE("road-headroom reports a tunnel that the ground does not cover") {
  const RuleCheck rule("road-headroom");
  RoadFacts road = curved_road(500, 0);
  road.wanted_headroom_m = 5.3;
  road.roof = {{1, 2}, 5.3};
  CHECK(rule.passes(road));
  road.roof = {{1, 2}, 3.3};
  CHECK(mentions(rule.message(road), "2.0 m too high for the ground"));
}

}  // namespace bakewell
