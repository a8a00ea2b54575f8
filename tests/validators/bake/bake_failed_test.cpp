#include "kinds/bake/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("bake-failed quotes the end of what the program printed") {
  const RuleCheck rule("bake-failed");
  CHECK(rule.passes(BakeFacts{}));
  CHECK(rule.message(BakeFacts{"its program crashed"}) == "It failed: its program crashed.");
  CHECK(rule.message(BakeFacts{"its program crashed", "no grass"}).ends_with("Its output ends:\nno grass"));
}

}  // namespace bakewell
