#include "kinds/landscape/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("tile-missing says where the hole is") {
  const RuleCheck rule("tile-missing");
  TileFacts tile{"a.png", {{0, 0}, {100, 100}}, Cell{50, 50}, 101};
  CHECK(rule.passes(tile));
  tile.size.reset();
  CHECK(rule.message(tile) == "There is no file a.png, so there is no ground from (0.0, 0.0) to (100.0, 100.0).");
  CHECK(rule.finding(tile).at == Vec2{50, 50});
}

}  // namespace bakewell
