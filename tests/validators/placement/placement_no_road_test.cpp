#include "kinds/placement/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("placement-no-road gives the name, and what may have been meant") {
  CHECK(RuleCheck("placement-no-road").message(UnknownRoad{"Hgh Street", " Did you mean 'High Street'?"}) ==
        "No road that is built has the name or street 'Hgh Street'. Did you mean 'High Street'?");
}

}  // namespace bakewell
