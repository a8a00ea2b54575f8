#include "assets/asset.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("source-misnamed gives the name's fault, or the twin") {
  const RuleCheck rule("source-misnamed");
  CHECK(mentions(rule.finding(MisnamedSource{.fault = "it is too long"}).message, "it is too long"));
  const Finding finding = rule.finding(MisnamedSource{.twin = "art/Cup.obj"});
  CHECK(mentions(finding.message, "art/Cup.obj only in letter case"));
  CHECK(finding.stops_build);
}

}  // namespace bakewell
