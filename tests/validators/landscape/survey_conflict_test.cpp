#include "kinds/landscape/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("survey-conflict is an error unless the raster that is used is the finer") {
  const RuleCheck rule("survey-conflict");
  CHECK(rule.passes(SurveyConflict{"a.tif", "b.tif", false, 0.2, 30, {}, 10}));
  CHECK_FALSE(rule.passes(SurveyConflict{"a.tif", "b.tif", false, 0.02, 300, {}, 10}));
  CHECK(rule.finding(SurveyConflict{"a.tif", "b.tif", false, 0.9, 30}).severity == Severity::error);
  CHECK(rule.finding(SurveyConflict{"a.tif", "b.tif", true, 0.9, 30}).severity == Severity::warning);
}

}  // namespace bakewell
