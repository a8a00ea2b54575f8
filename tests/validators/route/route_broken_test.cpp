#include "kinds/route/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("route-broken gives the cause") {
  const RuleCheck rule("route-broken");
  CHECK(rule.passes(RouteFacts{}));
  CHECK(rule.message(RouteFacts{.break_cause = "a and b do not meet"}) == "It cannot be driven: a and b do not meet.");
}

}  // namespace bakewell
