#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("crossing-left-out notes a map's crossing that is not built, and not one that is moved") {
  using enum StrayCrossing::Cause;
  const RuleCheck rule("crossing-left-out");
  CHECK(mentions(rule.message(StrayCrossing{{.is_mapped = true}, no_room}), "no room for it between junctions"));
  CHECK(rule.passes(StrayCrossing{{.is_mapped = true}, moved, 4}));
  CHECK(rule.passes(StrayCrossing{{}, no_room}));
}

}  // namespace bakewell
