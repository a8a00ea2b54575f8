#include "tests/support/rule_check.h"
#include "tests/validators/route/straight_route.h"

namespace bakewell {

TEST_CASE("route-stop-far allows 25 m") {
  const RuleCheck rule("route-stop-far");
  SeatedRouteFacts facts = straight_route();
  CHECK(rule.passes(facts));
  facts.spec.stops = {{"quay", {50, 25}}, {"hill", {50, 40}}};
  CHECK(rule.message(facts) == "Its stop 'hill' at (50.0, 40.0) is 40 m from it.");
}

}  // namespace bakewell
