#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("road-gradient reports a road that is refused for its gradient") {
  const RuleCheck rule("road-gradient");
  CHECK(rule.passes(RoadRefusal{RoadRefusal::Kind::junction}));
  const Finding finding = rule.finding(RoadRefusal{RoadRefusal::Kind::gradient, {3, 4}, "of this", "Do that."});
  CHECK(finding.message == "It is left out because of this.");
  CHECK(finding.fix == "Do that.");
  CHECK(finding.at == Vec2{3, 4});
}

}  // namespace bakewell
