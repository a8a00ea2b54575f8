#include "geometry/inspection/inspection.h"

#include "tests/support/crate.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Collision is listed among the nodes, and is not judged as if it were drawn") {
  Model crate = make_crate("wood.png");
  turn_inside_out(crate.parts[1]);
  crate.nodes[1].local = {.translation = {50, 0, 0}, .scale = {9, 9, 9}};
  const Inspection found = inspect_model(crate, {{}}, {"wood"});
  CHECK(found.nodes == Names{"Crate", "UCX_Crate"});
  CHECK(found.high == std::array{0.5, 1.0, 0.5});
  CHECK(found.scaled_nodes.empty());
  CHECK(examine_model(crate).unsound_nodes.empty());
  CHECK(found.fewest_uv_sets() == 2);
  REQUIRE(found.covers.size() == 1);
  CHECK_NEAR(found.covers[0].area_m2, 6, 1e-6);
}

TEST_CASE("A scale that makes up for the file's unit is none, and a mirror does not turn a shell inside out") {
  Model crate = make_crate("wood.png");
  crate.notes.unit_scale = 100;
  crate.nodes[0].local.scale = {100, 100, 100};
  CHECK(inspect_model(crate, {{}}, {"wood"}).scaled_nodes.empty());
  crate.nodes[0].local.scale = {-100, 200, 100};
  const Inspection found = inspect_model(crate, {{}}, {"wood"});
  REQUIRE(found.scaled_nodes.size() == 1);
  CHECK(found.scaled_nodes[0].scale == std::array{1.0, 2.0, 1.0});
  CHECK(found.scaled_nodes[0].is_mirrored);
  CHECK(examine_model(crate).unsound_nodes.empty());
}

}  // namespace bakewell
