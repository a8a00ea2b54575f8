#include "kinds/placement/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("placement-no-ground points at the first that has none") {
  const RuleCheck rule("placement-no-ground");
  CHECK(rule.passes(PlacementFacts{3}));
  const Finding finding = rule.finding(PlacementFacts{3, {{-5, 2}}});
  CHECK(finding.message == "There is no ground under 1 of its 3 points: (-5.0, 2.0).");
  CHECK(finding.at == Vec2{-5, 2});
}

}  // namespace bakewell
