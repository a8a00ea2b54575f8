#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("edit-unused points at the edit, and says why it cannot be made") {
  const RuleCheck rule("edit-unused");
  CHECK(rule.finding(IdleEdit{"High St", {"town.yaml", 7}}).subject.where.line == 7);
  CHECK(mentions(rule.message(IdleEdit{"High Street", {"town.yaml", 7}, 3}), "is 3 roads"));
}

}  // namespace bakewell
