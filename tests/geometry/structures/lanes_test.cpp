#include "geometry/structures/lanes.h"

#include "tests/support/slab.h"
#include "tests/support/small_network.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A wall is cut where it would stand in a lane, but not beside one, over one or under one") {
  ShapedGround ground([](Vec2 /*place*/) { return -5.0; });
  const Site site({slab({{10, 0}, {20, 6}}, 0, 0)}, ground, ground);
  const auto stretches = [&](double y, double low_z) {
    const auto section = [&](double x) { return WallSection{{x, y}, {x, y + 0.3}, low_z, low_z + 2}; };
    std::vector<std::pair<double, double>> kept;
    for (const Wall& wall : clear_of_lanes({Member::parapet, {section(0), section(30)}}, site))
      kept.emplace_back(round_mm(wall.sections.front().left.x), round_mm(wall.sections.back().left.x));
    return kept;
  };
  using Stretches = std::vector<std::pair<double, double>>;
  CHECK(stretches(5.9, -0.6) == Stretches{{0, 10}, {20, 30}});
  CHECK(stretches(6, -0.6) == Stretches{{0, 30}});
  CHECK(stretches(3, 5) == Stretches{{0, 30}});
  CHECK(stretches(3, -2) == Stretches{{0, 30}});
}

}  // namespace bakewell
