#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("crossing-misplaced says what became of a crossing that was typed") {
  using enum StrayCrossing::Cause;
  const RuleCheck rule("crossing-misplaced");
  CHECK(rule.message(StrayCrossing{{{3, 4}}, off_road, 12}) ==
        "Its crossing at (3.0, 4.0) is 12.0 m from its centreline, and is not built.");
  CHECK(mentions(rule.message(StrayCrossing{{{3, 4}}, moved, 5}), "is built 5.0 m away"));
  CHECK(rule.passes(StrayCrossing{{.is_mapped = true}, no_room}));
}

}  // namespace bakewell
