#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("sign-misplaced names the sign and its place") {
  const RuleCheck rule("sign-misplaced");
  CHECK(rule.message(StraySign{{{3, 4}, Control::stop}}) ==
        "It has no junction within 30 m of its stop sign at (3.0, 4.0).");
  CHECK(mentions(rule.message(StraySign{{{3, 4}, Control::signal}, true}), "built as stop signs"));
}

}  // namespace bakewell
