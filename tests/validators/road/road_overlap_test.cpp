#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("road-overlap reports a road that is refused for an overlap") {
  const RuleCheck rule("road-overlap");
  CHECK(rule.passes(RoadRefusal{RoadRefusal::Kind::no_ground}));
  const Finding finding = rule.finding(RoadRefusal{RoadRefusal::Kind::overlap, {3, 4}, "of this", "Do that."});
  CHECK(finding.message == "It is left out because of this.");
  CHECK(finding.fix == "Do that.");
  CHECK(finding.at == Vec2{3, 4});
}

}  // namespace bakewell
