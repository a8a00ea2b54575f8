#include "tests/support/rule_check.h"
#include "tests/validators/road/curved_road.h"

namespace bakewell {

TEST_CASE("road-gradient-relaxed finds a slope over the desirable one, unless it is meant") {
  const RuleCheck rule("road-gradient-relaxed");
  CHECK(rule.passes(curved_road(500, 8)));
  RoadFacts steep = curved_road(500, -12);
  CHECK(rule.message(steep).starts_with("It is over the desirable 8% for 60 m, and reaches 12.0%"));
  steep.design.gradient_is_deliberate = true;
  CHECK(rule.passes(steep));
}

}  // namespace bakewell
