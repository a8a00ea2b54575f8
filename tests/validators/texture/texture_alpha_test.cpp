#include "kinds/texture/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("texture-alpha notes an opaque channel, and warns of one that no material reads") {
  const RuleCheck rule("texture-alpha");
  CHECK(rule.finding(IdleAlpha{{"a.png", 256, 256}}).severity == Severity::note);
  CHECK(rule.passes(IdleAlpha{{"a.png", 128, 128}}));
  const Finding unread = rule.finding(UnreadAlpha{{"a.png", 256, 256}, {"Wall.mat"}, true});
  CHECK(unread.severity == Severity::warning);
  CHECK(unread.message == "a.png has an alpha channel, and only opaque materials use it, as in Wall.mat.");
  CHECK(mentions(unread.fix, "Alpha Source"));
}

}  // namespace bakewell
