#include "core/loss.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("source-lossy is one finding, with each kind of loss and each remedy once") {
  const RuleCheck rule("source-lossy");
  CHECK(rule.passes(Losses{}));
  Losses losses{
      {"lines", "Wire", "Thicken them."}, {"lines", "Wire", "Thicken them."}, {"other scenes", "", "Split it."}};
  for (const char* clip : {"a", "b", "c", "d", "e", "f"}) losses.push_back({"clips", clip, "Keep them."});
  const Finding finding = rule.finding(losses);
  CHECK(finding.message ==
        "Its output lacks what its source has: clips (6 in all: a, b, c, d and 2 more); lines (Wire); other scenes.");
  CHECK(finding.fix == "Thicken them. Split it. Keep them.");
  CHECK(finding.names == Names{"clips", "lines", "other scenes"});
  CHECK(finding.figures.at("clips") == 6);
}

}  // namespace bakewell
