#include "kinds/texture/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("texture-uniform minds one colour only where it is published large") {
  const RuleCheck rule("texture-uniform");
  CHECK(rule.message(TextureFacts{{.is_uniform = true}, {"a.png", 512, 256}}) ==
        "a.png is 512 by 256 pixels, all of one colour.");
  CHECK(rule.passes(TextureFacts{{.width = 4096, .height = 4096, .is_uniform = true}, {"a.png", 256, 256}}));
  CHECK(rule.passes(TextureFacts{{}, {"a.png", 4096, 4096}}));
}

}  // namespace bakewell
