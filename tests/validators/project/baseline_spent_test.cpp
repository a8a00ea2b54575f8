#include "diagnostics/diagnostics.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("baseline-spent names the finding that is gone") {
  const Finding finding =
      RuleCheck("baseline-spent").finding(SpentEntry{{"outfit-skeleton", "character/ann", {"shirt"}}});
  CHECK(finding.message == "The outfit-skeleton that the baseline accepts (shirt) is gone.");
  CHECK(finding.severity == Severity::warning);
}

}  // namespace bakewell
