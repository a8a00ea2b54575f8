#include "assets/asset.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("bake-stale sends a stamped bake back to its editor") {
  const RuleCheck rule("bake-stale");
  Staleness stale{"its ground has moved"};
  CHECK(rule.message(stale) == "It is out of date: its ground has moved.");
  CHECK(rule.finding(stale).fix == "Run `bakewell build`.");
  stale.is_stamped = true;
  CHECK(mentions(rule.finding(stale).fix, "`bakewell stamp asset/tested`"));
}

}  // namespace bakewell
