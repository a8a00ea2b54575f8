#include "geometry/roads/markings/markings.h"

#include "geometry/roads/markings/zebras.h"
#include "geometry/roads/plan/frames.h"
#include "tests/support/small_network.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

Marks marks_of(const SmallNetwork& town, const std::string& road) {
  Marks all;
  for (const auto& [owner, marks] : paint_road(town.network, town.number(road), usual_standards().markings))
    append(all, marks);
  sort_unique(all);
  return all;
}

/// Of the marks whose middles are in the area.
double painted_m2(const Marks& marks, const Box& area) {
  double sum_m2 = 0;
  for (const Ring& ring : marks) sum_m2 += area.contains(box_round(ring).centre()) ? std::abs(signed_area_m2(ring)) : 0;
  return sum_m2;
}

}  // namespace

TEST_CASE("A street's centre line is 2 m of paint in every 6") {
  const SmallNetwork town({{"main", polyline("street", {{0, 0}, {600, 0}})}});
  const Marks marks = marks_of(town, "main");
  CHECK_NEAR(painted_m2(marks, {{0, -5}, {600, 5}}), 200 * 0.1, 0.3);
  CHECK(painted_m2(marks, {{0, 0.06}, {600, 5}}) == 0);
}

TEST_CASE("A minor arm has its give-way lines on the side by which traffic arrives") {
  const SmallNetwork town(
      {{"main", polyline("high_street", {{0, 0}, {200, 0}})}, {"side", polyline("street", {{100, 80}, {100, 0}})}});
  const Marks marks = marks_of(town, "side");
  // It heads north, as y runs south, so its left is the west. The other half has only the junction's edge line.
  CHECK(painted_m2(marks, {{96, 3}, {99.8, 12}}) > 1.5);
  CHECK(painted_m2(marks, {{100.2, 3}, {104, 12}}) < 0.6);
  CHECK(painted_m2(marks, {{90, -4}, {110, 3}}) == 0);
  CHECK(painted_m2(marks_of(town, "main"), {{90, 0.2}, {110, 12}}) == 0);
}

TEST_CASE("Lanes that meet have no paint") {
  const SmallNetwork town(
      {{"main", polyline("lane", {{0, 0}, {200, 0}})}, {"side", polyline("lane", {{100, 80}, {100, 0}})}});
  CHECK(marks_of(town, "main").empty());
  CHECK(marks_of(town, "side").empty());
}

TEST_CASE("A zebra covers about half of its crossing, in place of the centre line") {
  RoadSpec spec = polyline("street", {{0, 0}, {200, 0}});
  spec.crossings = {{{100, 0}}};
  const SmallNetwork town({{"main", spec}});
  const std::vector<Crossing>& crossings = town.network.layout(town.number("main")).crossings;
  REQUIRE(crossings.size() == 1);
  Marks marks = marks_of(town, "main");
  paint_zebras(crossings, usual_standards().crossings, marks);
  const double half_m = crossings[0].length_m / 2;
  const Box area{{100 - half_m - 0.01, -2.76}, {100 + half_m + 0.01, 2.76}};
  CHECK_NEAR(painted_m2(marks, area) / (crossings[0].length_m * 5.5), 0.5, 0.1);
  for (const Ring& ring : marks) {
    const Box box = box_round(ring);
    if (box.overlaps(area)) CHECK(box.high.y - box.low.y > 0.3);
  }
}

}  // namespace bakewell
