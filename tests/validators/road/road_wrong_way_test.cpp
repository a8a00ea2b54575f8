#include "kinds/road/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("road-wrong-way names the road that it runs against") {
  CHECK(mentions(RuleCheck("road-wrong-way").message(WrongWay{road_id("m"), {3, 4}}), "against that of road/m"));
}

}  // namespace bakewell
