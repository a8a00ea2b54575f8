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

TEST_CASE("Mapped roads on a climb that their type cannot make steepen in their first solve") {
  std::map<std::string, RoadSpec> specs{{"lower", polyline("street", {{0, 0}, {150, 0}})},
                                        {"upper", polyline("street", {{150, 0}, {300, 0}})},
                                        {"side", polyline("street", {{150, 0}, {150, 100}})}};
  for (auto& [name, spec] : specs) spec.is_mapped = true;
  SmallNetwork town(specs);
  // It rises by 99 m, of which cut and fill take 16. That leaves 27.7%.
  ShapedGround ground([](Vec2 at) { return at.x * 0.33; });
  town.settle(ground);
  REQUIRE(town.refusals.empty());
  CHECK_NEAR((town.z_near("upper", {300, 0}) - town.z_near("lower", {0, 0})) / 300, 0.277, 0.003);
  for (const ProfileJob& job : town.solves) CHECK(std::string(job.step) != "refit");
}

TEST_CASE("A mapped road that is too steep to be met by side streets is refused with no solve") {
  std::map<std::string, RoadSpec> specs;
  for (int block = 0; block < 20; ++block) {
    const double x = 40.0 * block;
    specs["hill" + std::to_string(block)] = polyline("street", {{x, 0}, {x + 40, 0}});
    specs["side" + std::to_string(block)] = polyline("street", {{x, -50}, {x, 50}});
  }
  for (auto& [name, spec] : specs) spec.is_mapped = true;
  SmallNetwork town(specs);
  ShapedGround ground([](Vec2 at) { return at.x * 0.44; });
  town.settle(ground);
  REQUIRE_FALSE(town.refusals.empty());
  CHECK(town.refusals.begin()->first.starts_with("hill"));
  CHECK(town.solves.empty());
}

}  // namespace bakewell
