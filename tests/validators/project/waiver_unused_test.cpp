#include "diagnostics/diagnostics.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("waiver-unused spares a rule that only some commands can find") {
  const RuleCheck rule("waiver-unused");
  CHECK(rule.passes(WaiverUse{{.rule = "source-case"}, true}));
  CHECK(rule.message(WaiverUse{{.rule = "source-case"}, false}) == "There is no source-case for this waiver to hide.");
  CHECK(rule.passes(WaiverUse{{.rule = "bake-stale"}, false}));
}

}  // namespace bakewell
