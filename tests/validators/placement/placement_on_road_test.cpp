#include "kinds/placement/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("placement-on-road finds a mesh in a carriageway, unless it is meant") {
  const RuleCheck rule("placement-on-road");
  const std::vector<Seat> seats{{{1, 2}, Surface{.owner = road_id("a"), .paving = Paving::footway}},
                                {{3, 4}, Surface{.owner = road_id("a"), .paving = Paving::carriageway}}};
  CHECK(rule.message(PlacementFacts{2, {}, seats, true}) ==
        "Its mesh stands in a carriageway at 1 of its 2 points: (3.0, 4.0) on road/a.");
  CHECK(rule.passes(PlacementFacts{2, {}, seats, false}));
  CHECK(rule.passes(PlacementFacts{2, {}, seats, true, true}));
}

}  // namespace bakewell
