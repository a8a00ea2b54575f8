#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Of two edits under one road, a stale placement blames the one that is nearer") {
  const Scratch project;
  project.land(level_ground);
  project.manifest(
      "roads:\n  main: {type: street, points: [[20, 150], [280, 150]]}\n"
      "placements:\n  cat: {points: [[60, 150]]}\n");
  REQUIRE(project.build().status == 0);
  project.land([](double x, double y) {
    return 10 - hollow_m({x, y}, {60, 150}, 25, 1) - hollow_m({x, y}, {240, 150}, 25, 1);
  });
  const std::string why = project.run({"why", "placement/cat"}).output;
  INFO(why);
  CHECK(mentions(why, "tile/land/x0_y1"));
  CHECK(!mentions(why, "tile/land/x2_y1"));
}

}  // namespace bakewell
