#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("road-left-out is only a note") {
  const RuleCheck rule("road-left-out");
  const Finding finding = rule.finding(UnbuiltLine{{3, 4}, "it is a tunnel"});
  CHECK(finding.message == "It is left out because it is a tunnel.");
  CHECK(finding.severity == Severity::note);
}

}  // namespace bakewell
