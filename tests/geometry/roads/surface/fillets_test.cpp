#include "geometry/roads/surface/fillets.h"

#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A right-angled corner takes the full radius, and a tight one the largest that fits") {
  const Ring across{{-40, -3}, {40, -3}, {40, 3}, {-40, 3}};
  const auto six = [](Vec2) { return 6.0; };
  const auto roomy = fillet_corners(unite({across, {{-3, 0}, {3, 0}, {3, 40}, {-3, 40}}}), six);
  REQUIRE(roomy.size() == 2);
  CHECK_NEAR(std::abs(roomy[0].centre.x), 9, 1e-6);
  CHECK_NEAR(std::abs(signed_area_m2(roomy[0].ring)), 36 * (1 - pi / 4), 0.15);
  const auto cramped = fillet_corners(unite({across, {{-3, 0}, {3, 0}, {3, 6}, {-3, 6}}}), six);
  REQUIRE(cramped.size() == 2);
  CHECK(cramped[0].radius_m == 2.5);
}

}  // namespace bakewell
