#include "tests/support/rule_check.h"
#include "tests/validators/route/straight_route.h"

namespace bakewell {

TEST_CASE("route-grade measures over 2 m, and lets a steep road have its own limit") {
  const RuleCheck rule("route-grade");
  SeatedRouteFacts facts = straight_route();
  CHECK(rule.passes(facts));
  for (size_t sample = 50; sample <= 100; ++sample) facts.route.seats[sample].z += 1;
  CHECK(rule.message(facts).starts_with("It reaches a grade of 50% at (50.0, 0.0), 50 m along, on road/lane."));
  CHECK(RuleCheck("route-grade", "50").passes(facts));
  facts.figures[road_id("lane")].gradient_limit_percent = 50;
  CHECK(rule.passes(facts));
}

}  // namespace bakewell
