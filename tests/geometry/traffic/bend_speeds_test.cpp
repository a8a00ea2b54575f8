#include "geometry/traffic/bend_speeds.h"

#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A bend is taken at the speed that its radius allows, and a straight at the legal one") {
  Line arc;
  for (int step = 0; step <= 30; ++step) arc.push_back(turned({12, 0}, step * 0.05));
  // 6 m/s on 12 m is 3 m/s².
  CHECK_NEAR(bend_speeds_kph(arc, 3)[15], 21.6, 0.1);
  CHECK(advised_kph(21.6, 50) == 21);
  CHECK(advised_kph(bend_speeds_kph({{0, 0}, {5, 0}, {9, 0}}, 3)[1], 48.28) == 48.3);
}

}  // namespace bakewell
