#include "kinds/package/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("import-stale names the source, and the path that was recorded if that differs") {
  const RuleCheck rule("import-stale");
  CHECK(rule.message(StaleImport{"art/mug.fbx", "../../art/mug.fbx"}) ==
        "art/mug.fbx has changed since the package imported it.");
  CHECK(rule.message(StaleImport{"art/mug.fbx", "D:/cup.fbx"}).ends_with("imported it as D:/cup.fbx."));
}

}  // namespace bakewell
