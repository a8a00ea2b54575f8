#include "geometry/characters/poses.h"

#include "tests/support/figures.h"
#include "tests/support/models.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("The poses that are picked are the extremes of the clips, each once") {
  const Model body = make_figure(Figure::body);
  const Anatomy anatomy = anatomy_of(body);
  StancePicker picker(anatomy);
  picker.add_clip("slight", body, make_bend(body, {"forearm_l"}, 10));
  picker.add_clip("full", body, make_bend(body, {"forearm_l"}, 90));
  picker.add_clip("again", body, make_bend(body, {"forearm_l"}, 90));
  picker.add_clip("whole body", body, make_bend(body, {"hips"}, 90));
  const std::vector<Stance> stances = picker.pick(8);
  REQUIRE(stances.size() == 2);
  CHECK(stances[0].clip == "full");
  CHECK(stances[0].time_s == 0.5);
  CHECK_NEAR(stances[0].locals[node_named(body, "forearm_l")].rotation[2], std::sqrt(0.5), 1e-6);
  CHECK(picker.pick(1).size() == 1);
}

}  // namespace bakewell
