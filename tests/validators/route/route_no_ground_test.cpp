#include "kinds/route/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("route-no-ground says how much has none, and where that starts") {
  const RuleCheck rule("route-no-ground");
  CHECK(rule.passes(RouteFacts{}));
  const RouteFacts route{.bare_m = 12.5, .first_bare_place = Vec2{3, 4}};
  CHECK(rule.message(route) == "There is no ground under 12.5 m of it, starting at (3.0, 4.0).");
}

}  // namespace bakewell
