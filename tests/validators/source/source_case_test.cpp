#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("source-case gives the real spelling") {
  const RuleCheck rule("source-case");
  CHECK(rule.passes(SourceFault{SourceFault::Kind::missing, "a.png"}));
  CHECK(rule.message(SourceFault{SourceFault::Kind::wrong_case, "a.png", "A.png"}) ==
        "There is no file a.png, but there is A.png.");
}

}  // namespace bakewell
