#include "geometry/roads/plan/driving_side.h"

#include "tests/support/small_network.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

RoadSpec mapped_one_way(const std::vector<Vec2>& points, const std::string& street = "Avenue") {
  RoadSpec road = polyline("a_road", points);
  road.one_way = road.is_mapped = true;
  road.street = street;
  return road;
}

}  // namespace

TEST_CASE("A roundabout tells the side of the road") {
  // With y to the south, this is clockwise.
  RoadSpec ring = mapped_one_way({{0, 0}, {20, 0}, {20, 20}, {0, 20}, {0, 0}});
  ring.roundabout = true;
  CHECK(weigh_driving_side({&ring}).drives_on_right() == false);
  std::reverse(ring.points.begin(), ring.points.end());
  CHECK(weigh_driving_side({&ring}).drives_on_right() == true);
}

TEST_CASE("A dual carriageway tells the side of the road, but two one-way streets do not") {
  const RoadSpec eastbound = mapped_one_way({{0, 12}, {200, 12}});
  const RoadSpec westbound = mapped_one_way({{200, 0}, {0, 0}});
  CHECK(weigh_driving_side({&eastbound, &westbound}).drives_on_right() == true);
  const RoadSpec other = mapped_one_way({{200, 0}, {0, 0}}, "Back Lane");
  CHECK_FALSE(weigh_driving_side({&eastbound, &other}).drives_on_right().has_value());
}

TEST_CASE("A map that shows both sides tells neither") {
  CHECK_FALSE(SideEvidence{3, 4}.drives_on_right().has_value());
}

}  // namespace bakewell
