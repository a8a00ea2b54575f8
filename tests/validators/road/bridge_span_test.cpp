#include "geometry/structures/form.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("bridge-span gives the span that is too long, and its place") {
  const RuleCheck rule("bridge-span");
  CHECK(rule.passes(BridgeSpan{30, 30, {}}));
  CHECK(mentions(rule.message(BridgeSpan{41.5, 30, {3, 4}}), "Near (3.0, 4.0) it spans 41.5 m"));
}

}  // namespace bakewell
