#include "geometry/roads/profile/climbs.h"

#include "tests/support/small_network.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Roads that each fit a slope, but not one after the other, lose the least important with no solve") {
  // Each rises by 35 m in 100, which 16 m of cut and fill bring within 25%. Together they have the same 16 m.
  SmallNetwork town(
      {{"lower", polyline("street", {{0, 0}, {100, 0}})}, {"upper", polyline("lane", {{100, 0}, {200, 0}})}});
  ShapedGround ground([](Vec2 at) { return at.x * 0.35; });
  town.settle(ground);
  REQUIRE(keys_of(town.refusals) == Names{"upper"});
  CHECK(town.solves.empty());
  const auto& forced = std::get<refused::ForcedTooSteep>(town.refusals.at("upper").cause);
  CHECK(forced.other_roads == Names{"lower"});
  CHECK_NEAR(forced.steepest_percent, 29, 1);
}

TEST_CASE("The same roads are built on a slope that they can share") {
  SmallNetwork town(
      {{"lower", polyline("street", {{0, 0}, {100, 0}})}, {"upper", polyline("lane", {{100, 0}, {200, 0}})}});
  ShapedGround ground([](Vec2 at) { return at.x * 0.31; });
  town.settle(ground);
  REQUIRE(town.refusals.empty());
  CHECK(town.z_near("upper", {200, 0}) - town.z_near("lower", {0, 0}) <= 50);
}

}  // namespace bakewell
