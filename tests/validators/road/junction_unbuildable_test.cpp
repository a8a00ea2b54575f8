#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("junction-unbuildable reports a road that is refused for a junction") {
  const RuleCheck rule("junction-unbuildable");
  CHECK(rule.passes(RoadRefusal{RoadRefusal::Kind::overlap}));
  const Finding finding = rule.finding(RoadRefusal{RoadRefusal::Kind::junction, {3, 4}, "of this", "Do that."});
  CHECK(finding.message == "It is left out because of this.");
  CHECK(finding.fix == "Do that.");
  CHECK(finding.at == Vec2{3, 4});
}

}  // namespace bakewell
