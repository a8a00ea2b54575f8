#include "kinds/placement/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("placement-empty finds roads that give no point") {
  const RuleCheck rule("placement-empty");
  CHECK(rule.message(PlacementFacts{.follows_roads = true, .has_published_road = true}) ==
        "There is no room for any of its props.");
  CHECK(rule.message(PlacementFacts{.follows_roads = true}) == "None of its roads is published.");
  CHECK(rule.passes(PlacementFacts{.point_count = 1, .follows_roads = true}));
}

}  // namespace bakewell
