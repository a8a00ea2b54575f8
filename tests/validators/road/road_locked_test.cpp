#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("road-locked tells a road that is gone from one that is refused or has moved") {
  const RuleCheck rule("road-locked");
  CHECK(rule.passes(LockFacts{{}, true, true}));
  CHECK(mentions(rule.message(LockFacts{}), "no manifest or map has it any more"));
  CHECK(mentions(rule.message(LockFacts{{}, true}), "cannot be built where it was"));
  CHECK(mentions(rule.message(LockFacts{{}, true, true, LockBreach{{1, 2}, 3}}), "has moved by 3.0 m at (1.0, 2.0)"));
  CHECK(mentions(rule.message(LockFacts{{}, true, true, LockBreach{{1, 2}, 0, -0.5}}), "0.50 m lower"));
}

}  // namespace bakewell
