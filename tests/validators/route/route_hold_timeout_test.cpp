#include "kinds/route/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("route-hold-timeout wants a way out of every hold") {
  const RuleCheck rule("route-hold-timeout");
  const auto with_hold = [](HoldSpec hold) { return RouteFacts{.spec = {.holds = {std::move(hold)}}}; };
  CHECK(rule.passes(with_hold({.cycle_s = 60, .timeout_s = 61, .release_after_m = 5})));
  CHECK(mentions(rule.message(with_hold({.cycle_s = 60, .timeout_s = 60, .release_after_m = 5})), "may go on red"));
  CHECK(mentions(rule.message(with_hold({.release_after_m = 5})), "no `timeout`"));
  CHECK(mentions(rule.message(with_hold({.timeout_s = 9})), "no `release_after`"));
}

}  // namespace bakewell
