#include "kinds/road/customs.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("driving-side asks for the side of the road, or says that the map has the other") {
  const RuleCheck rule("driving-side");
  CHECK(mentions(rule.message(DrivingSideDoubt{}), "It keeps left until you give `drive_on`"));
  CHECK(mentions(rule.message(DrivingSideDoubt{true, true}), "A rules file says `drive_on: right`"));
}

}  // namespace bakewell
