#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("tag-unread counts all that is not read in one note, the most common first") {
  const RuleCheck rule("tag-unread");
  CHECK(rule.passes(TagCounts{.unknown = {{"highway=lain", 3}}}));
  CHECK(mentions(rule.message(TagCounts{.unread = {{"ford", 1}, {"maxheight", 3}}}), "3 maxheight and 1 ford."));
}

}  // namespace bakewell
