#include "kinds/landscape/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("survey-left-out names the rasters") {
  const RuleCheck rule("survey-left-out");
  CHECK(rule.passes(SurveyCompanions{}));
  CHECK(mentions(rule.message(SurveyCompanions{{"a.zip/a_num.tif"}}), "a.zip/a_num.tif"));
}

}  // namespace bakewell
