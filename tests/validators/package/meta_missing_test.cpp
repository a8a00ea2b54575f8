#include "kinds/package/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("meta-missing is an error for a file, and a warning for a folder") {
  const RuleCheck rule("meta-missing");
  CHECK(rule.message(MissingMeta{"Assets/Cat.png"}) == "There is no Assets/Cat.png.meta beside it.");
  CHECK(rule.finding(MissingMeta{"Assets/Cat.png"}).severity == Severity::error);
  CHECK(rule.finding(MissingMeta{"Assets/Cats", true}).severity == Severity::warning);
}

}  // namespace bakewell
