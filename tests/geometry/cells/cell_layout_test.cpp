#include "geometry/cells/cell_layout.h"

#include "geometry/cells/cell_cost.h"
#include "geometry/cells/viewing.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A cell is a tile, unless that is too large to stream or a size is given") {
  Layout terrain = Layout::cut({1009, 700}, 505, true);
  CHECK(CellLayout::of(terrain, {}).quads == 504);
  CHECK(CellLayout::of(terrain, {}).count() == Cell{2, 2});
  CHECK(CellLayout::of(terrain, {}).bounds({1, 1}).high == Vec2{1008, 699});
  CHECK(CellLayout::of(terrain, 100).count() == Cell{11, 7});
  CHECK(CellLayout::of(terrain, 100).cell_at({-50, 5000}) == Cell{0, 6});
  terrain.spacing_m = 30;
  CHECK(CellLayout::of(terrain, {}).cell_m() == 1020);
  CHECK(CellLayout::of(Layout::cut({8129, 8129}, 8129, true), {}).quads == 1016);
}

TEST_CASE("Each form of the ground takes over where its error is about a pixel") {
  const Viewing viewing;
  std::vector<Detail> details = viewing.ground_levels();
  for (const int span : {1, 4, 16}) details.push_back(viewing.group(span, 504));
  CHECK(details.front().from_m == 0);
  for (size_t k = 1; k < details.size(); ++k) {
    CHECK(details[k].from_m > details[k - 1].from_m);
    CHECK_NEAR(details[k].error_m * pixel_distance_m / details[k].from_m, 1, 0.01);
  }
}

TEST_CASE("A cell's load is of those in range, each at its nearest level, and of each mesh once") {
  const auto cell_at_x = [](double x) {
    return CellCost{{{x, 0}, {x + 100, 100}}, {{"trees", {{0, 1000, 3}, {150, 10, 1}}}}, 7, {{"mesh/tree", 500}}};
  };
  const std::array cells{cell_at_x(0), cell_at_x(200), cell_at_x(300), cell_at_x(400)};
  std::vector<const CellCost*> all;
  all.reserve(cells.size());
  for (const CellCost& cell : cells) all.push_back(&cell);
  const StreamingLoad load = load_within_range(cells[0].bounds, all, 300);
  CHECK(load.cells == 3);
  CHECK(load.triangles == 2010);
  CHECK(load.draws == 7);
  CHECK(load.bytes == 521);
}

}  // namespace bakewell
