#include "geometry/roads/markings/lines.h"

#include "tests/support/small_network.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A road's lines follow from its strips and its speed") {
  using enum RoadLine::Kind;
  const auto lines_of = [](const std::string& type) {
    return schedule_lines(drawn_road("road", polyline(type, {{0, 0}, {100, 0}})).design, usual_standards().markings)
        .lines;
  };
  CHECK(lines_of("lane").empty());

  const auto street = lines_of("street");
  REQUIRE(street.size() == 1);
  CHECK(street[0].kind == centre);
  CHECK(street[0].offset_m == 0);
  CHECK(street[0].dashes.mark_m == 2);

  const auto trunk = lines_of("a_road");
  REQUIRE(trunk.size() == 3);
  CHECK(trunk[0].kind == edge);
  CHECK(trunk[0].offset_m == -trunk[2].offset_m);
  CHECK(trunk[1].dashes.mark_m == 3);

  const auto motorway = lines_of("motorway");
  REQUIRE(motorway.size() == 3);
  CHECK(motorway[1].kind == lane);
  // A hard shoulder of 3.3 m and a lane of 3.65 m, from the left edge of 11.3 m.
  CHECK_NEAR(motorway[1].offset_m, 1.3, 0.001);
}

}  // namespace bakewell
