#include "assets/asset.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("source-namesake is an error only where an output would be renamed") {
  const RuleCheck rule("source-namesake");
  CHECK(rule.finding(Namesakes{{"cup.glb", "cup.obj"}}).severity == Severity::warning);
  const Finding finding = rule.finding(Namesakes{{"cup.glb", "cup.obj"}, true});
  CHECK(finding.severity == Severity::error);
  CHECK(mentions(finding.message, "cup.glb and cup.obj"));
}

}  // namespace bakewell
