#include "kinds/clip/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("clip-root-yaw finds a turn that the manifest does not account for") {
  const RuleCheck rule("clip-root-yaw");
  CHECK(rule.passes(ClipFacts{{{"hips", 30}}}));
  CHECK(rule.message(ClipFacts{{{"hips", -90}}}) ==
        "Its root 'hips' turns by -90° from start to end. The limit is 30°.");
  CHECK(rule.passes(ClipFacts{{{"hips", -90}}, RootYaw::keep}));
  CHECK(rule.passes(ClipFacts{{{"hips", -90}}, RootYaw::strip}));
  CHECK(RuleCheck("clip-root-yaw", "90").passes(ClipFacts{{{"hips", -90}}}));
}

}  // namespace bakewell
