#include "assets/asset.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("source-ignored names the file") {
  CHECK(RuleCheck("source-ignored").message(IgnoredSource{"wip/a.png"}) ==
        "It is made from wip/a.png, which lies in a folder under `ignore`.");
}

}  // namespace bakewell
