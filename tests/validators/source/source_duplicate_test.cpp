#include "assets/asset.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("source-duplicate is one note for all the copies") {
  const Finding finding = RuleCheck("source-duplicate").finding(DuplicateSources{{"a.png", "b.png", "c.png"}});
  CHECK(finding.message == "These files have the same content: a.png, b.png and c.png.");
  CHECK(finding.severity == Severity::note);
}

}  // namespace bakewell
