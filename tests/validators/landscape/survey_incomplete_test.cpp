#include "kinds/landscape/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("survey-incomplete says how much of the world has no height") {
  const RuleCheck rule("survey-incomplete");
  CHECK(rule.passes(SurveyCover{}));
  CHECK(mentions(rule.message(SurveyCover{0.25, {{0, 0}, {100, 50}}}), "25% of the world"));
}

}  // namespace bakewell
