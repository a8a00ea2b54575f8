#include "geometry/roads/profile/headroom.h"

#include "tests/support/small_network.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

RoadSpec flyover(std::optional<double> pinned_z = {}) {
  RoadSpec spec = polyline("lane", {{100, -120}, {100, 0}, {100, 120}});
  spec.bridge = true;
  spec.points[1].z = pinned_z;
  return spec;
}

RoadSpec street_beneath(std::optional<double> pinned_z = {}) {
  RoadSpec spec = polyline("street", {{-50, 0}, {100, 0}, {250, 0}});
  spec.points[1].z = pinned_z;
  return spec;
}

void settle_on_level_ground(SmallNetwork& town) {
  ShapedGround ground([](Vec2 /*at*/) { return 10; });
  town.settle(ground);
}

}  // namespace

TEST_CASE("A bridge rises to give its headroom, and the road beneath stays on the ground") {
  SmallNetwork town({{"bridge", flyover()}, {"street", street_beneath()}});
  settle_on_level_ground(town);
  REQUIRE(town.refusals.empty());
  const auto found =
      measure_headroom(town.network, town.number("bridge"), town.elevations(), usual_standards().road_limits);
  REQUIRE(found.size() == 1);
  CHECK(found[0].lower_road == town.number("street"));
  CHECK(found[0].clear_m >= 5.3);
  CHECK(found[0].clear_m < 6);
  CHECK_NEAR(town.z_near("street", {100, 0}), 10, 0.05);
  CHECK(
      measure_headroom(town.network, town.number("street"), town.elevations(), usual_standards().road_limits).empty());
}

TEST_CASE("A road dips under a bridge that is pinned too low") {
  SmallNetwork town({{"bridge", flyover(13)}, {"street", street_beneath()}});
  settle_on_level_ground(town);
  REQUIRE(town.refusals.empty());
  CHECK_NEAR(town.z_near("bridge", {100, 0}), 13, 0.05);
  CHECK(town.z_near("street", {100, 0}) <= 13 - 5.3 - 0.6);
}

TEST_CASE("A bridge with under 2 m to a road that cannot move is refused, and the remedy names a pin") {
  SmallNetwork town({{"bridge", flyover(11)}, {"street", street_beneath(10)}});
  settle_on_level_ground(town);
  REQUIRE(keys_of(town.refusals) == Names{"bridge"});
  const auto& low = std::get<refused::NoHeadroom>(town.refusals.at("bridge").cause);
  CHECK(low.other_road == "street");
  CHECK(low.surface_gap_m < 1.2);
  CHECK(!low.remedy.roads_to_unpin.empty());
}

TEST_CASE("A tunnel sinks under a road") {
  RoadSpec tunnel = polyline("lane", {{100, -150}, {100, 150}});
  tunnel.tunnel = true;
  SmallNetwork town({{"street", street_beneath()}, {"tunnel", tunnel}});
  settle_on_level_ground(town);
  REQUIRE(town.refusals.empty());
  CHECK_NEAR(town.z_near("street", {100, 0}), 10, 0.05);
  CHECK(town.z_near("tunnel", {100, 0}) <= 10 - 5.3 - 0.6);
}

}  // namespace bakewell
