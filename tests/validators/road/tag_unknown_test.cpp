#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("tag-unknown gives one note for each value, with a count") {
  const RuleCheck rule("tag-unknown");
  CHECK(rule.passes(TagCounts{.no_roads = {{"waterway", 3}}}));
  CHECK(rule.message(TagCounts{.unknown = {{"highway=lain", 3}}}) ==
        "'highway=lain', on 3 lines, is not understood. Such lines are left out.");
}

}  // namespace bakewell
