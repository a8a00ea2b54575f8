#include "kinds/package/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("reference-missing is an error, but for a redirector and for built lighting") {
  const RuleCheck rule("reference-missing");
  BrokenReference reference{BrokenReference::Kind::missing, "It", "/Game/A", "/Game/B", "Content/B.uasset"};
  CHECK(rule.message(reference) ==
        "It refers to /Game/A, which is redirected to /Game/B, and there is no Content/B.uasset.");
  CHECK(rule.finding(reference).severity == Severity::error);
  reference.is_of_redirector = true;
  CHECK(rule.finding(reference).severity == Severity::warning);
  reference = {.name = "/Game/Town_BuiltData", .end = "/Game/Town_BuiltData"};
  CHECK(rule.finding(reference).severity == Severity::note);
}

}  // namespace bakewell
