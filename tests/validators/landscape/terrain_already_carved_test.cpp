#include "kinds/landscape/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("terrain-already-carved names the file") {
  const RuleCheck rule("terrain-already-carved");
  CHECK(rule.message(CarvedSource{"land.png"}) == "land.png already has roads carved into it.");
}

}  // namespace bakewell
