#include "kinds/route/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("route-unlawful names the road and the vehicle") {
  const RuleCheck rule("route-unlawful");
  CHECK(rule.message(UnlawfulRoute{{Breach::Kind::closed_road, {3, 4}, "mews"}, TravelMode::rail}) ==
        "At (3.0, 4.0) it runs along road/mews, which is not for a train.");
}

}  // namespace bakewell
