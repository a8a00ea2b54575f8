#include "formats/network_source.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("map-incomplete tells roads that are cut from those that have no place") {
  const RuleCheck rule("map-incomplete");
  CHECK(rule.passes(MapGaps{}));
  CHECK(mentions(rule.message(MapGaps{.cut = {"w1", "w2"}}), "some nodes of 2 roads"));
  CHECK(mentions(rule.message(MapGaps{.unplaced = {"w3"}}), "no node at all of 1 road"));
}

}  // namespace bakewell
