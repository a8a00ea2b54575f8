#include "kinds/export/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("export-unfit gives the cause") {
  const RuleCheck rule("export-unfit");
  CHECK(rule.passes(ExportFacts{}));
  CHECK(rule.message(ExportFacts{"it is too large"}) == "It cannot be written, as it is too large.");
}

}  // namespace bakewell
