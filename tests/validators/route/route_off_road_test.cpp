#include "tests/support/rule_check.h"
#include "tests/validators/route/straight_route.h"

namespace bakewell {

TEST_CASE("route-off-road counts verge and terrain, but not a clipped corner") {
  const RuleCheck rule("route-off-road");
  SeatedRouteFacts facts = straight_route();
  CHECK(rule.passes(facts));
  facts.route.seats[20].paving = Paving::verge;
  CHECK(rule.passes(facts));
  for (size_t sample = 61; sample <= 70; ++sample) facts.route.seats[sample].paving.reset();
  CHECK(rule.message(facts) == "11 m of its 100 m are off the road. The longest stretch is 10 m, from (60.0, 0.0).");
  facts.spec.off_road = true;
  CHECK(rule.passes(facts));
}

}  // namespace bakewell
