#include "geometry/roads/profile/clusters.h"

#include <fmt/format.h>

#include "tests/support/small_network.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

std::map<std::string, RoadSpec> street_grid(int blocks) {
  constexpr double block_m = 45;
  std::map<std::string, RoadSpec> specs;
  for (int line = 0; line <= blocks; ++line) {
    const double at_m = 10 + line * block_m;
    const double end_m = 20 + blocks * block_m;
    specs[fmt::format("row{}", line)] = polyline("street", {{0, at_m}, {end_m, at_m}});
    specs[fmt::format("column{}", line)] = polyline("street", {{at_m, 0}, {at_m, end_m}});
  }
  return specs;
}

}  // namespace

TEST_CASE("A dense grid is solved in parts, whose size does not depend on the grid's") {
  SmallNetwork town(street_grid(12));
  ShapedGround ground([](Vec2 /*at*/) { return 10; });
  town.settle(ground);
  REQUIRE(town.solves.size() >= 25);
  for (const ProfileJob& job : town.solves) {
    Box bounds;
    for (const ProfileStation& station : job.problem.stations) bounds.add(station.station.frame.at);
    // A part of 128 m, with 64 m of lookahead and a rim of 25 m on each side. The grid is 560 m.
    CHECK(std::max(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y) <= 306);
  }
}

TEST_CASE("A grid on hills keeps its limits across the borders of its parts, and its streets meet level") {
  SmallNetwork town(street_grid(6));
  const auto hills_m = [](Vec2 at) { return 7 * std::sin(at.x / 31) + 6 * std::cos(at.y / 37); };
  ShapedGround ground(hills_m);
  town.settle(ground);
  REQUIRE(town.refusals.empty());
  double steepest = 0;
  for (const auto& [i, elevation] : town.elevation_of) {
    REQUIRE(std::abs(elevation.z - hills_m(town.network.frame(i).at)) <= 8);
    if (town.network.index_of(i) > 0 && !town.network.role(i).in_patch)
      steepest =
          std::max(steepest, std::abs(elevation.z - town.elevation_of.at(i - 1).z) / town.network.gap_m(i, i - 1));
  }
  CHECK(steepest <= 0.2505);
  CHECK(steepest > 0.15);
  for (const auto& [name, junction] : town.junction_named) {
    INFO(name);
    // The nearest stations may be a metre from the junction, on slopes of 25%.
    CHECK_NEAR(town.z_near(junction.roads[0], junction.position), town.z_near(junction.roads[1], junction.position),
               0.55);
  }
}

TEST_CASE("Of two roads that are pinned to different heights where they cross, the lesser is refused") {
  RoadSpec street = polyline("street", {{0, 0}, {100, 0}, {200, 0}});
  RoadSpec lane = polyline("lane", {{100, -100}, {100, 0}, {100, 100}});
  street.points[1].z = 10;
  lane.points[1].z = 13;
  SmallNetwork town({{"lane", lane}, {"street", street}});
  ShapedGround ground([](Vec2 /*at*/) { return 10; });
  town.settle(ground);
  REQUIRE(keys_of(town.refusals) == Names{"lane"});
  CHECK(std::get<refused::PinnedApart>(town.refusals.at("lane").cause).junction == "lane+street");
}

}  // namespace bakewell
