#include "assets/asset.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("verify-differs tells a step from a file") {
  const RuleCheck rule("verify-differs");
  CHECK(rule.message(Difference{.step = "carve"}).starts_with("Its step 'carve' gives another result"));
  CHECK(rule.message(Difference{.path = "a.glb"}) == "a.glb is not in the output folder.");
  CHECK(rule.message(Difference{.path = "a.glb", .is_published = true}) == "a.glb is not what the sources give.");
}

}  // namespace bakewell
