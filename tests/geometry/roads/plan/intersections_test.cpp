#include "geometry/roads/plan/intersections.h"

#include "core/serial.h"
#include "tests/support/small_network.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

std::vector<Intersection> intersections_with_main_street(const RoadSpec& other) {
  return find_intersections({drawn_road("main", polyline("street", {{0, 0}, {200, 0}})), drawn_road("other", other)},
                            1);
}

}  // namespace

TEST_CASE("Roads that cross on the ground meet once, at the right chainage on each") {
  const auto found = intersections_with_main_street(polyline("lane", {{70, -30}, {70, 50}}));
  REQUIRE(found.size() == 1);
  CHECK(found[0].kind == Intersection::Kind::crossing);
  CHECK(distance(found[0].at, {70, 0}) < 0.001);
  for (const Touch touch : {found[0].first, found[0].second})
    CHECK_NEAR(touch.chainage_m, touch.road == 0 ? 70 : 30, 0.001);
}

TEST_CASE("An end on a road is a landing, with the end first") {
  const auto found = intersections_with_main_street(polyline("lane", {{70, 50}, {70, 0}}));
  REQUIRE(found.size() == 1);
  CHECK(found[0].kind == Intersection::Kind::landing);
  CHECK(found[0].first.road == 1);
  CHECK_NEAR(found[0].second.chainage_m, 70, 0.001);
}

TEST_CASE("Two ends are a butt join up to a turn of 30 degrees") {
  const auto kind_at = [](double turn_deg) {
    const Vec2 end = Vec2{200, 0} + Vec2{std::cos(radians(turn_deg)), std::sin(radians(turn_deg))} * 50;
    return intersections_with_main_street(polyline("lane", {{200, 0}, end})).at(0).kind;
  };
  CHECK(kind_at(29) == Intersection::Kind::butt);
  CHECK(kind_at(31) == Intersection::Kind::ends);
}

TEST_CASE("A bridge passes over a road, and a road over a tunnel") {
  RoadSpec other = polyline("lane", {{70, -30}, {70, 50}});
  other.bridge = GENERATE(false, true);
  other.tunnel = !other.bridge;
  const auto found = intersections_with_main_street(other);
  REQUIRE(found.size() == 1);
  CHECK(found[0].kind == Intersection::Kind::overpass);
  CHECK(found[0].first.road == (other.bridge ? 1 : 0));
}

TEST_CASE("A road that loops meets itself") {
  const auto found =
      find_intersections({drawn_road("loop", polyline("lane", {{0, 0}, {100, 0}, {100, 50}, {50, 50}, {50, -40}}))}, 0);
  REQUIRE(found.size() == 1);
  CHECK(distance(found[0].at, {50, 0}) < 0.001);
}

TEST_CASE("Both roads of any intersection find exactly the same figures") {
  size_t count = 0;
  for (unsigned seed = 0; seed < 20; ++seed) {
    Dice dice(seed);
    std::map<std::string, RoadSpec> specs;
    for (const std::string name : {"a", "b", "c"})
      specs[name] = polyline(
          "lane", {{dice.between(0, 40), dice.between(0, 200)}, {dice.between(160, 200), dice.between(0, 200)}});
    SmallNetwork town(specs);
    for (const std::string& name : town.names()) {
      for (const NamedIntersection& own : town.intersections(name)) {
        const auto& theirs = town.intersections(own.first.road == name ? own.second.road : own.first.road);
        CHECK(std::count_if(theirs.begin(), theirs.end(),
                            [&](const auto& other) { return to_bytes(other) == to_bytes(own); }) == 1);
        ++count;
      }
    }
  }
  CHECK(count > 20);
}

}  // namespace bakewell
