#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("road-degenerate reports a road that is refused for its shape") {
  const RuleCheck rule("road-degenerate");
  CHECK(rule.passes(RoadRefusal{RoadRefusal::Kind::gradient}));
  const Finding finding = rule.finding(RoadRefusal{RoadRefusal::Kind::degenerate, {3, 4}, "of this", "Do that."});
  CHECK(finding.message == "It is left out because of this.");
  CHECK(finding.fix == "Do that.");
  CHECK(finding.at == Vec2{3, 4});
}

}  // namespace bakewell
