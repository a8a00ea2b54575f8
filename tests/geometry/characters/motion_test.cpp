#include "geometry/characters/motion.h"

#include "tests/support/figures.h"
#include "tests/support/models.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A clip's rate, root motion and gap at the loop are measured") {
  const Model body = make_figure(Figure::body);
  Animation clip = make_bend(body, {"forearm_l"}, 90);
  clip.channels.push_back(
      {0, Channel::Target::translation, Channel::Interpolation::linear, {0, 1}, {0, 0.9F, 0, 3, 0.9F, 4}});
  const Motion walk = motion_of(body, clip);
  CHECK(walk.bones == Names{"hips", "forearm_l"});
  CHECK(std::tuple(walk.duration_s, walk.rate_hz, walk.root_motion_m) == std::tuple(1.0, 2.0, 5.0));
  CHECK(std::pair(walk.loop_gap_m, walk.loop_turn_deg) == std::pair(0.0, 0.0));

  // It now ends with the forearm raised, which is 0.25 m long.
  clip.channels[0].times_s.pop_back();
  clip.channels[0].values.resize(8);
  CHECK_NEAR(motion_of(body, clip).loop_gap_m, 0.25 * std::sqrt(2), 1e-3);
  CHECK(motion_of(body, clip).loop_turn_deg == 90);
}

TEST_CASE("A turn of the root is no gap in a loop") {
  const Model body = make_figure(Figure::body);
  const Animation turn{
      "Turn", {{0, Channel::Target::rotation, Channel::Interpolation::linear, {0, 1}, {0, 0, 0, 1, 0, 0.6F, 0, 0.8F}}}};
  CHECK(motion_of(body, turn).loop_gap_m == 0);
  CHECK(motion_of(body, turn).loop_turn_deg == 0);
}

}  // namespace bakewell
