#include "kinds/landscape/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("tile-size wants both sides as declared") {
  const RuleCheck rule("tile-size");
  TileFacts tile{.path = "a.png", .declared_size = 101};
  CHECK(rule.passes(tile));
  tile.size = Cell{101, 101};
  CHECK(rule.passes(tile));
  tile.size = Cell{101, 100};
  CHECK(rule.message(tile) == "a.png is 101 by 100 samples, and its landscape's tiles are 101 by 101.");
}

}  // namespace bakewell
