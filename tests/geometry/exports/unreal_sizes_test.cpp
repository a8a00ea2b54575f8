#include "geometry/exports/unreal_sizes.h"

#include "geometry/exports/terrain_form.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Unreal's own sizes are kept, and any other grows to one that it takes") {
  for (const int side : {127, 253, 505, 1009, 2017, 4033, 8129}) {
    CHECK(unreal_grid_around({side, side}).samples() == Cell{side, side});
    const auto [tile_size, count] = unreal_tiling_around(side, 505);
    CHECK(tile_size * count == side);
  }
  for (const int side : {513, 1010, 1025}) CHECK_FALSE(unreal_grid_of({side, side}));
  CHECK(unreal_tiling_around(8065, 505).tile_size == 739);
}

TEST_CASE("The unreal preset covers any landscape with files that join to a size which Unreal takes") {
  Dice dice(19);
  for (int round = 0; round < 300; ++round) {
    const int width = 2 + dice.below(round % 3 == 0 ? 30000 : 3000);
    const Cell samples{width, round % 2 == 0 ? width : 2 + dice.below(3000)};
    const TerrainExportSpec spec{.engine = TerrainExportSpec::Engine::unreal,
                                 .tile_size = 505,
                                 .shared_edges = false,
                                 .may_resize_tiles = true,
                                 .may_join_tiles = true};
    const TerrainForm form("land", Layout::cut(samples, 505, true), spec, {0, 1});
    const Cell whole{form.file_size().x * form.layout().grid.x, form.file_size().y * form.layout().grid.y};
    CAPTURE(samples.x, samples.y, whole.x, whole.y);
    CHECK(form.misfit().empty());
    CHECK((whole.x >= samples.x && whole.y >= samples.y));
    const auto divides_it = [&](int quads) { return (whole.x - 1) % quads == 0 && (whole.y - 1) % quads == 0; };
    CHECK((divides_it(7) || divides_it(15) || divides_it(31) || divides_it(127)));
  }
}

}  // namespace bakewell
