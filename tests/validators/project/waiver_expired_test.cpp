#include "diagnostics/diagnostics.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("waiver-expired lets a waiver stand on its last day") {
  const RuleCheck rule("waiver-expired");
  Waiver waiver{.rule = "mesh-scale", .reason = "a giant"};
  CHECK(rule.passes(WaiverDate{waiver, "2031-01-01"}));
  waiver.until = "2030-12-31";
  CHECK(rule.passes(WaiverDate{waiver, "2030-12-31"}));
  CHECK(rule.message(WaiverDate{waiver, "2031-01-01"}) ==
        "The waiver of mesh-scale ran out on 2030-12-31. Its reason was: a giant");
}

}  // namespace bakewell
