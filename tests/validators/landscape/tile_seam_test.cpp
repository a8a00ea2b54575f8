#include "kinds/landscape/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("tile-seam measures a seam, and names the key that would close them all") {
  const RuleCheck rule("tile-seam");
  const SeamFacts seam{"b.png", "a.png", {.samples = 3, .worst_m = 0.25, .worst_at = {100, 7}}};
  CHECK(rule.message(seam) ==
        "b.png and a.png differ at 3 samples of their shared edge, by up to 0.250 m at (100.0, 7.0).");
  CHECK(rule.passes(LandscapeFacts{}));
  CHECK(mentions(rule.finding(LandscapeFacts{.misfit = Misfit::rows_reversed}).fix, "`rows: up`"));
  CHECK(mentions(rule.finding(LandscapeFacts{.misfit = Misfit::edges_not_shared}).fix, "say `shared_edges: false`"));
  CHECK(rule.finding(LandscapeFacts{.misfit = Misfit::edges_shared}).fix == "Remove `shared_edges: false`.");
}

}  // namespace bakewell
