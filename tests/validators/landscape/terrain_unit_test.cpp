#include "kinds/landscape/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("terrain-unit says which unit was taken") {
  const RuleCheck rule("terrain-unit");
  CHECK(rule.passes(LandscapeFacts{}));
  CHECK(mentions(rule.message(LandscapeFacts{.first_file = "a.asc", .guessed_unit_m = 0.3048}), "0.3048 m"));
}

}  // namespace bakewell
