#include "kinds/package/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("guid-duplicate names the other files, and is only a warning in Godot") {
  const RuleCheck rule("guid-duplicate");
  const RepeatedId guid{"abc", {"Assets/A.mat", "Assets/B.mat"}};
  CHECK(rule.message(guid) == "Its GUID abc is also that of Assets/A.mat and Assets/B.mat.");
  CHECK(rule.finding(guid).severity == Severity::error);
  CHECK(rule.finding(RepeatedId{"uid://abc", {"a.tscn"}}).severity == Severity::warning);
}

}  // namespace bakewell
