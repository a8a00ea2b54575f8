#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("road-clearance wants room above the carve, and only a hair under a bridge") {
  const RuleCheck rule("road-clearance");
  CHECK(rule.passes(PavingFacts{{0.1}}));
  CHECK(mentions(rule.message(PavingFacts{{0.05}}), "0.050 m above the carved ground, and must be 0.1 m above it"));
  CHECK(RuleCheck("road-clearance", "0.02").passes(PavingFacts{{0.05}}));
  CHECK(rule.passes(PavingFacts{{.least_m = 0.05, .bridge = true}}));
  CHECK(mentions(rule.message(PavingFacts{{.least_m = -0.2, .bridge = true}}), "0.200 m under the carved ground"));
}

}  // namespace bakewell
