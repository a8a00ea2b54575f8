#include "kinds/clip/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("clip-skeleton is an error only where a listed clip mangles its body") {
  const RuleCheck rule("clip-skeleton");
  PlayedClip run{"run", "cat", {.bones_in_common = 20}};
  CHECK(rule.passes(run));
  run.fit.absent = {"whisker"};
  CHECK(rule.message(run) ==
        "Clip 'run' was not made for body 'cat': it has tracks for 1 bone that the body lacks: whisker.");
  CHECK(rule.finding(run).severity == Severity::warning);
  run.fit = {.bones_in_common = 20, .limbs = {{"tail", 0.2, 0.3, 0.3}}};
  CHECK(mentions(rule.message(run), "most of all at tail, which is 0.3 m from its parent and not 0.2 m"));
  CHECK(rule.finding(run).severity == Severity::error);
  CHECK(RuleCheck("clip-skeleton", "0.6").passes(run));
  run.link = PlayedClip::Link::nearest;
  CHECK(rule.finding(run).severity == Severity::warning);
}

}  // namespace bakewell
