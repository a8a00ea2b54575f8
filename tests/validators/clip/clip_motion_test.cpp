#include "kinds/clip/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("clip-motion holds a clip to a convention's rate, root motion and loop") {
  const ClipFacts walk{{.rate_hz = 24, .root_motion_m = 1.4, .loop_gap_m = 0.005, .loop_turn_deg = 12}};
  const auto rule = [](const char* keys) { return RuleCheck::with_convention("clip-motion", keys); };
  CHECK(RuleCheck("clip-motion").passes(walk));
  CHECK(rule("rate: [24, 30], root_motion: [1, 2]").passes(walk));
  CHECK(rule("rate: [30, 60]").message(walk).starts_with("It has 24 keys a second, and should have from 30 to 60."));
  CHECK(mentions(rule("root_motion: [0, 0.01]").message(walk), "1.4 m of root motion"));
  CHECK(mentions(rule("loops: true").message(walk), "0.005 m and 12°"));
  CHECK(rule("loops: true, rate: [30, 60]").passes(ClipFacts{}));
}

}  // namespace bakewell
