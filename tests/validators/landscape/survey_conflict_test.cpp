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

TEST_CASE("survey-conflict wants a step along most of a seam") {
  const RuleCheck rule("survey-conflict");
  CHECK(rule.passes(SurveyConflict{"a.tif", "b.tif", false, 0.5, 30, {}, 2, true}));
  CHECK(rule.message(SurveyConflict{"a.tif", "b.tif", false, 0.9, 30, {}, 2, true}) ==
        "a.tif and b.tif meet in a step of 30.0 m on average, along 90% of their common edge.");
}

}  // namespace bakewell
