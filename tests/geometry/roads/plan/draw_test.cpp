#include "geometry/roads/plan/draw.h"

#include <algorithm>

#include "geometry/roads/plan/frames.h"
#include "loading/load_rules.h"
#include "tests/support/small_network.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A spline passes through its points, and a polyline strays no farther than the limit") {
  const auto& standards = default_rules().standards.get<RoadStandards>();
  for (unsigned seed = 0; seed < 30; ++seed) {
    Dice dice(seed);
    RoadSpec spec{.type = "street", .shape = seed % 2 == 0 ? RoadShape::spline : RoadShape::polyline};
    for (int i = 0; i < 5; ++i) spec.points.push_back({{i * 30 + dice.between(0, 25), dice.between(0, 60)}});
    const RoadPlan plan =
        draw_road(spec, resolve_section(standards.road_types.at("street"), {}, false, false), standards.road_limits);
    for (const DrawnPoint& point : spec.points)
      CHECK(nearest_foot(plan.frames, point.at).distance_m <= (seed % 2 == 0 ? 0.05 : 0.85));
    for (size_t i = 1; i < plan.frames.size(); ++i) REQUIRE(distance(plan.frames[i - 1].at, plan.frames[i].at) <= 2);
  }
}

TEST_CASE("Moving one point of a long road moves only the stations near it") {
  RoadSpec spec{.type = "street", .shape = GENERATE(RoadShape::spline, RoadShape::polyline)};
  for (int i = 0; i <= 40; ++i) spec.points.push_back({{i * 50.0, 12 * std::sin(i * 0.9)}});
  const auto stations_of = [](const RoadPlan& plan) {
    std::vector<Vec2> places;
    for (const int frame : plan.station_frames) places.push_back(plan.frames[frame].at);
    return places;
  };
  const std::vector<Vec2> before = stations_of(drawn_road("long", spec).plan);
  spec.points[20].at = spec.points[20].at + Vec2{3, 4};
  int moved_count = 0;
  for (const Vec2 place : stations_of(drawn_road("long", spec).plan)) {
    if (contains(before, place)) continue;
    ++moved_count;
    // A spline's point shapes two spans each way.
    CHECK(std::abs(place.x - 1000) <= 101);
  }
  CHECK(moved_count > 20);
}

TEST_CASE("Points that make no road are refused, each with its cause") {
  const auto cause_of = [](const std::vector<Vec2>& points) {
    return check_points(polyline("lane", points), usual_standards().road_limits).value().cause;
  };
  CHECK(std::holds_alternative<refused::TooShort>(cause_of({{0, 0}, {0.4, 0}})));
  CHECK(std::holds_alternative<refused::TooLong>(cause_of({{0, 0}, {600'000, 0}})));
  CHECK(std::holds_alternative<refused::DoublesBack>(cause_of({{0, 0}, {50, 0}, {10, 0.1}})));
  CHECK(!check_points(polyline("lane", {{0, 0}, {50, 0}, {10, 30}}), usual_standards().road_limits));
}

}  // namespace bakewell
