#include "assets/asset.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("source-unclaimed says what the file is, or that a folder could not be searched") {
  const RuleCheck rule("source-unclaimed");
  CHECK(rule.message(UnclaimedSource{"model"}) == "No asset is made from the model tested.");
  CHECK(mentions(rule.message(UnclaimedSource{}), "cannot be listed"));
}

}  // namespace bakewell
