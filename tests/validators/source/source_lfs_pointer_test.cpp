#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("source-lfs-pointer tells a pointer from a damaged file") {
  const RuleCheck rule("source-lfs-pointer");
  CHECK(rule.passes(SourceFault{SourceFault::Kind::unreadable, "a.png"}));
  CHECK(rule.message(SourceFault{SourceFault::Kind::lfs_pointer, "a.png"}) ==
        "a.png is a Git LFS pointer, not the file itself.");
}

}  // namespace bakewell
