#include "geometry/roads/network/junctions.h"

#include "tests/support/small_network.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A junction is named after its roads, and its major road comes first") {
  const SmallNetwork town(
      {{"ash", polyline("lane", {{100, 80}, {100, 0}})}, {"oak", polyline("street", {{0, 0}, {200, 0}})}});
  REQUIRE(keys_of(town.junction_named) == Names{"ash+oak"});
  const Junction& junction = town.junction_named.at("ash+oak");
  CHECK(junction.roads == Names{"oak", "ash"});
  CHECK(junction.kind == Junction::Kind::priority);
  CHECK(distance(junction.position, {100, 0}) < 0.01);
  CHECK(town.network.role(town.station_near("ash", {100, 3})).gives_way);
  CHECK(!town.network.role(town.station_near("oak", {100, 0})).gives_way);
}

TEST_CASE("Priority makes a lesser road the major one") {
  RoadSpec lane = polyline("lane", {{100, 80}, {100, -80}});
  lane.priority = 1;
  const SmallNetwork town({{"ash", lane}, {"oak", polyline("street", {{0, 0}, {200, 0}})}});
  CHECK(town.junction_named.at("ash+oak").roads.front() == "ash");
}

TEST_CASE("Side roads whose mouths touch share one junction, and those farther apart have one each") {
  const auto junctions_with_gap = [](double gap_m) {
    return SmallNetwork({{"main", polyline("street", {{0, 0}, {300, 0}})},
                         {"north", polyline("lane", {{100, -80}, {100, 0}})},
                         {"south", polyline("lane", {{100 + gap_m, 80}, {100 + gap_m, 0}})}})
        .junction_named;
  };
  REQUIRE(junctions_with_gap(3).size() == 1);
  CHECK(junctions_with_gap(3).begin()->second.roads.size() == 3);
  CHECK(keys_of(junctions_with_gap(80)) == Names{"main+north", "main+south"});
}

TEST_CASE("Two roads that meet twice make two junctions") {
  const SmallNetwork town({{"crescent", polyline("lane", {{50, 0}, {50, 60}, {150, 60}, {150, 0}})},
                           {"main", polyline("street", {{0, 0}, {200, 0}})}});
  CHECK(keys_of(town.junction_named) == Names{"crescent+main", "crescent+main+2"});
}

TEST_CASE("A butt join is no junction") {
  const SmallNetwork town(
      {{"a", polyline("street", {{0, 0}, {100, 0}})}, {"b", polyline("lane", {{100, 0}, {200, 10}})}});
  CHECK(town.junction_named.empty());
}

TEST_CASE("A slip road merges or diverges by its direction, and gives way only at a steep angle") {
  const auto kind_of = [](const std::vector<Vec2>& slip) {
    return SmallNetwork({{"m", polyline("motorway", {{0, 0}, {600, 0}})}, {"slip", polyline("slip_road", slip)}})
        .junction_named.at("m+slip")
        .kind;
  };
  CHECK(kind_of({{100, -40}, {300, 0}}) == Junction::Kind::merge);
  CHECK(kind_of({{300, 0}, {500, -40}}) == Junction::Kind::diverge);
  CHECK(kind_of({{250, -100}, {300, 0}}) == Junction::Kind::priority);
}

}  // namespace bakewell
