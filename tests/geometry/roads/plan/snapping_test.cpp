#include "geometry/roads/plan/snapping.h"

#include "tests/support/small_network.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

std::optional<RoadPlan> snapped_to_main_street(const RoadSpec& spec) {
  const std::vector<Road> roads{drawn_road("main", polyline("street", {{0, 0}, {200, 0}})), drawn_road("side", spec)};
  return snap_ends(roads, 1, usual_standards().road_limits);
}

}  // namespace

TEST_CASE("An end that stops beside a road is carried straight on to its centreline") {
  const auto plan = snapped_to_main_street(polyline("lane", {{60, 44}, {100, 4}}));
  REQUIRE(plan);
  CHECK(distance(plan->frames.back().at, {104, 0}) < 0.01);
  CHECK(plan->frames.front().at == Vec2{60, 44});
}

TEST_CASE("An end that overshoots a road is trimmed to its centreline") {
  const auto plan = snapped_to_main_street(polyline("lane", {{100, 60}, {100, -3}}));
  REQUIRE(plan);
  CHECK_NEAR(plan->length_m(), 60, 0.01);
}

TEST_CASE("An end stays as it is drawn if it is on a road, out of reach of it, or well across it") {
  const double end_y = GENERATE(0.0, 0.9, 7.0, -20.0);
  CHECK(!snapped_to_main_street(polyline("lane", {{100, 60}, {100, end_y}})));
}

TEST_CASE("A mapped road is not snapped to one with which it shares no node") {
  std::vector<Road> roads{drawn_road("a", polyline("street", {{0, 0}, {200, 0}})),
                          drawn_road("b", polyline("lane", {{100, 60}, {100, 4}}))};
  for (Road& road : roads) road.spec.shared_nodes.emplace();
  CHECK(!snap_ends(roads, 1, usual_standards().road_limits));
}

TEST_CASE("Of two loose ends that face each other, only the lesser road's moves") {
  const std::vector<Road> roads{drawn_road("lane", polyline("lane", {{103, 0}, {200, 0}})),
                                drawn_road("street", polyline("street", {{0, 0}, {100, 0}}))};
  CHECK(snap_ends(roads, 0, usual_standards().road_limits).value().frames.front().at == Vec2{100, 0});
  CHECK(!snap_ends(roads, 1, usual_standards().road_limits));
}

TEST_CASE("A bridge that is too short for the road beneath takes what it lacks from its approach") {
  RoadSpec bridge = polyline("lane", {{100, -3}, {100, 30}});
  bridge.bridge = true;
  const std::vector<Road> roads{drawn_road("approach", polyline("lane", {{100, -80}, {100, -3}})),
                                drawn_road("bridge", bridge),
                                drawn_road("street", polyline("street", {{0, 0}, {200, 0}}))};
  const Vec2 bridge_start = snap_ends(roads, 1, usual_standards().road_limits).value().frames.front().at;
  CHECK(distance(snap_ends(roads, 0, usual_standards().road_limits).value().frames.back().at, bridge_start) < 0.002);
  // Half the street's carriageway, its footway, and a metre to spare.
  CHECK(bridge_start.y <= -5.75);
  CHECK(bridge_start.y > -7);
}

}  // namespace bakewell
