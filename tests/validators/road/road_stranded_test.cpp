#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("road-stranded names the other road, and only warns of a near miss") {
  const RuleCheck rule("road-stranded");
  CHECK(mentions(rule.message(LostJunction{road_id("town/w2"), {1, 2}}), "joins it to road/town/w2 at (1.0, 2.0)"));
  const NearMiss miss{{1, 2}, "main", 4};
  CHECK(mentions(rule.message(miss), "4.0 m short of road/main"));
  CHECK(rule.findings(miss).at(0).severity == Severity::warning);
}

}  // namespace bakewell
