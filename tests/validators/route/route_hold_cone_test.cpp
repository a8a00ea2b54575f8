#include "tests/support/rule_check.h"
#include "tests/validators/route/straight_route.h"

namespace bakewell {

TEST_CASE("route-hold-cone gives the angle that would fit the road") {
  const RuleCheck rule("route-hold-cone");
  SeatedRouteFacts facts = straight_route();
  CHECK(rule.passes(facts));
  facts.spec.holds = {{.waits_for = "cars", .range_m = 10, .half_angle_deg = 30}};
  CHECK(rule.message(facts).ends_with("a cone 10.0 m wide, and road/lane is 6 m wide."));
  CHECK(rule.finding(facts).fix.starts_with("Narrow `half_angle` to 17°"));
  facts.spec.holds[0].half_angle_deg = 17;
  CHECK(rule.passes(facts));
}

}  // namespace bakewell
