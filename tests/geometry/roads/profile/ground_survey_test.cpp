#include "geometry/roads/profile/ground_survey.h"

#include "tests/support/small_network.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

std::optional<Refusal> refusal_on_slope(const RoadSpec& spec, double gradient) {
  const Road road = drawn_road("hill", spec);
  ShapedGround ground([=](Vec2 at) { return at.x * gradient; });
  return survey_ground(road.plan, road.design, usual_standards().road_limits, ground).refusal;
}

}  // namespace

TEST_CASE("A road that no cut and fill can carry up a slope is refused with the gradient that it needs") {
  const auto refusal = refusal_on_slope(polyline("lane", {{0, 0}, {200, 0}}), 0.4);
  REQUIRE(refusal);
  const auto& steep = std::get<refused::TooSteep>(refusal->cause);
  // It rises by 80 m, less 8 m of fill at its foot and 8 m of cut at its top.
  CHECK_NEAR(steep.needed_gradient, 64.0 / 200, 0.005);
  CHECK(steep.gradient_limit == 0.25);
  CHECK(!refusal_on_slope(polyline("lane", {{0, 0}, {200, 0}}), 0.32));
}

TEST_CASE("A pin farther from the ground than the limit on cut and fill is refused") {
  RoadSpec spec = polyline("lane", {{0, 0}, {100, 0}, {200, 0}});
  spec.points[1].z = 7;
  CHECK(!refusal_on_slope(spec, 0));
  spec.points[1].z = 9;
  CHECK_NEAR(std::get<refused::PinnedOffGround>(refusal_on_slope(spec, 0).value().cause).above_m, 9, 0.01);
}

}  // namespace bakewell
