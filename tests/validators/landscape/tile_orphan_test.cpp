#include "kinds/landscape/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("tile-orphan says how far leftover tiles lie from the real ground") {
  const RuleCheck rule("tile-orphan");
  OrphanGroup group{.parent = "old", .tiles = {{.path = "old_x0_y0.png", .mean_z = 17, .ground_z = 10}}};
  CHECK(rule.message(group) == "1 leftover tile of 'old', a landscape that no manifest declares: old_x0_y0.png.");
  group.frame_name = "town";
  group.frame = Layout{{1, 1}, 101, {101, 101}};
  CHECK(rule.message(group).ends_with("at a mean height of 17 m, 7 m above the real ground."));
  group.tiles[0].in_use = true;
  CHECK(mentions(rule.message(group), "keep that file"));
}

}  // namespace bakewell
