#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("source-unreadable gives the cause") {
  const RuleCheck rule("source-unreadable");
  CHECK(rule.passes(SourceFault{SourceFault::Kind::lfs_pointer, "a.png"}));
  CHECK(rule.message(SourceFault{SourceFault::Kind::unreadable, "a.png", "it is cut short"}) ==
        "a.png cannot be used: it is cut short.");
}

}  // namespace bakewell
