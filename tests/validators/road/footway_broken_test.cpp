#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("footway-broken lets a gap pass that a character steps over") {
  const RuleCheck rule("footway-broken");
  CHECK(rule.passes(PavingFacts{.footway_gap = {0.29}}));
  CHECK(rule.message(PavingFacts{.footway_gap = {1.5, {3, 4}}}) ==
        "1.5 m of its kerb line have no footway, near (3.0, 4.0).");
}

}  // namespace bakewell
