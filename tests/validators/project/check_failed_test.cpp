#include "assets/asset.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("check-failed names one asset, and counts several") {
  const RuleCheck rule("check-failed");
  CheckFailure failure{"no-temp", "sh exited with status 1", "oops", {AssetId::from_text("mesh/a")}};
  CHECK(rule.message(failure) == "Check 'no-temp' gave no answer for mesh/a: sh exited with status 1.\noops");
  failure.unchecked.push_back(AssetId::from_text("mesh/b"));
  CHECK(mentions(rule.message(failure), "for 2 assets"));
}

}  // namespace bakewell
