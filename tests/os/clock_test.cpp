#include "os/clock.h"

#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("The clock of time limits is not the time of day, which can be set") {
  constexpr int64_t year_ns = 365LL * 24 * 3600 * 1'000'000'000;
  CHECK(wall_clock_ns() - steady_clock_ns() > year_ns);
}

}  // namespace bakewell
