#include "kinds/route/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("route-detour names the refused roads, and gives both lengths") {
  CHECK(RuleCheck("route-detour").message(Detour{{road_id("link")}, {1, 2}, 560, 1163}) ==
        "It would run along road/link, which cannot be built there. The way that it takes is 1163 m long, and not "
        "560 m.");
}

}  // namespace bakewell
