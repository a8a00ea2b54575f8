#include "kinds/landscape/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("terrain-spacing names a survey whose cells are not in metres") {
  const RuleCheck rule("terrain-spacing");
  LandscapeFacts land{.first_file = "land.tif"};
  CHECK(rule.passes(land));
  land.spacing_is_unknown = true;
  CHECK(rule.message(land).starts_with("The cells of land.tif are not squares in metres"));
}

}  // namespace bakewell
