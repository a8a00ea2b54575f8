#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("road-no-ground reports a road that is refused for lack of ground") {
  const RuleCheck rule("road-no-ground");
  CHECK(rule.passes(RoadRefusal{RoadRefusal::Kind::degenerate}));
  const Finding finding = rule.finding(RoadRefusal{RoadRefusal::Kind::no_ground, {3, 4}, "of this", "Do that."});
  CHECK(finding.message == "It is left out because of this.");
  CHECK(finding.fix == "Do that.");
  CHECK(finding.at == Vec2{3, 4});
  CHECK(mentions(rule.message(RoadCut{{3, 4}, 230, 750}), "750 m of it are built, and 230 m are left out"));
}

}  // namespace bakewell
