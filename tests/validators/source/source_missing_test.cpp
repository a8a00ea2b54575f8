#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("source-missing names the file") {
  const RuleCheck rule("source-missing");
  CHECK(rule.passes(SourceFault{SourceFault::Kind::wrong_case, "a.png"}));
  CHECK(rule.message(SourceFault{SourceFault::Kind::missing, "a.png"}) == "There is no file a.png.");
}

}  // namespace bakewell
