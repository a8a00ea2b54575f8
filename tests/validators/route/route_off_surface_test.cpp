#include "tests/support/rule_check.h"
#include "tests/validators/route/straight_route.h"

namespace bakewell {

TEST_CASE("route-off-surface numbers the waypoints that float or are buried") {
  const RuleCheck rule("route-off-surface");
  SeatedRouteFacts facts = straight_route();
  CHECK(rule.passes(facts));
  facts.route.samples[10].near_z = 10.25;
  CHECK(rule.passes(facts));
  facts.route.samples[20].near_z = 9;
  facts.route.samples[30].near_z = 17;
  CHECK(rule.message(facts) ==
        "2 of its source's 11 waypoints are off the surface: numbers 3 to 4. The worst is floating 7.00 m above it, at "
        "(30.0, 0.0).");
  CHECK(RuleCheck("route-off-surface", "8").passes(facts));
}

}  // namespace bakewell
