#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("network-split says what is cut off") {
  CHECK(RuleCheck("network-split").message(NetworkSplit{{3, 4}, 2, 310.2, {"Mill Lane"}}) ==
        "Without it, no way leads to 2 roads, of 310 m in all. Among them: Mill Lane.");
}

}  // namespace bakewell
