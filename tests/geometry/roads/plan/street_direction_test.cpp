#include "geometry/roads/plan/street_direction.h"

#include "tests/support/testing.h"

namespace bakewell {
namespace {

Road way(Vec2 from, Vec2 to, bool one_way = false) {
  Road road;
  road.spec.points = {{from}, {to}};
  road.design.one_way = one_way;
  return road;
}

std::vector<bool> backwards(const std::vector<Road>& roads) {
  std::vector<const Road*> street;
  street.reserve(roads.size());
  for (const Road& road : roads) street.push_back(&road);
  return drawn_backwards(street);
}

}  // namespace

TEST_CASE("A street goes the way of most of its length, across a gap and round a corner") {
  CHECK(backwards({way({0, 0}, {50, 0}), way({400, 0}, {90, 0})}) == std::vector{true, false});
  CHECK(backwards({way({0, 0}, {100, 0}), way({100, 50}, {100, 0})}) == std::vector{false, true});
  CHECK(backwards({way({0, 0}, {100, 0}), way({200, 0}, {100, 0})}) == std::vector{false, true});
  CHECK(backwards({way({0, 0}, {50, 0}, true), way({400, 0}, {50, 0})}) == std::vector{true, false});
}

TEST_CASE("Neither arm of a dual carriageway is turned, nor a road that carries on from none") {
  CHECK(backwards({way({0, 0}, {300, 0}), way({300, 0}, {400, -5}, true), way({400, 5}, {300, 0}, true)}) ==
        std::vector{false, false, false});
  CHECK(backwards({way({0, 0}, {300, 0}), way({100, 60}, {0, 60})}) == std::vector{false, false});
}

}  // namespace bakewell
