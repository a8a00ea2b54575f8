#include "kinds/landscape/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("terrain-precision gives the step of 8 bits") {
  const RuleCheck rule("terrain-precision");
  LandscapeFacts land{.layout = {.lowest_m = -10, .highest_m = 500}, .first_file = "land.png", .bits = 16};
  CHECK(rule.passes(land));
  land.bits = 8;
  CHECK(rule.message(land) == "land.png has 8 bits a sample, so the ground rises in steps of 2.00 m.");
}

}  // namespace bakewell
