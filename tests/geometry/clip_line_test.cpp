#include "geometry/clip_line.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A line that leaves a box and comes back is two pieces, and a scrap is dropped") {
  const Box box{{0, 0}, {100, 100}};
  const auto pieces = clip_line({{{50, 20}}, {{150, 20}}, {{150, 80}}, {{40, 80}}}, box, 5);
  REQUIRE(pieces.size() == 2);
  CHECK(pieces[0].back().at == Vec2{100, 20});
  CHECK(pieces[1].front().at == Vec2{100, 80});
  CHECK(clip_line({{{98, 20}}, {{150, 20}}}, box, 5).empty());
}

}  // namespace bakewell
