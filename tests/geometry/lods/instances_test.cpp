#include "geometry/lods/chain.h"
#include "geometry/meshes/tidy.h"
#include "geometry/meshes/transforms.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Instances that meet keep every vertex of their join") {
  constexpr uint32_t side = 9;
  Part tile{.mesh = 0};
  for (uint32_t z = 0; z < side; ++z) {
    for (uint32_t x = 0; x < side; ++x) {
      tile.positions.insert(tile.positions.end(), {static_cast<float>(x), 0, static_cast<float>(z)});
      const uint32_t at = z * side + x;
      if (x > 0 && z > 0)
        tile.indices.insert(tile.indices.end(), {at, at - side, at - 1, at - 1, at - side, at - side - 1});
    }
  }
  Model model{
      .nodes = {{"West"}, {"East", -1, {.translation = {side - 1, 0, 0}}}}, .parts = {tile, tile}, .meshes = {{}}};
  model.parts[1].node = 1;
  tidy_meshes(model);
  CHECK(build_chain(model, {{1, 0.3}}).levels[1].triangles < 100);
  for (const Part& part : model.parts) {
    const Floats positions = model_positions(part, world_matrices(model));
    uint32_t on_join = 0;
    for (size_t i = 0; i < positions.size(); i += 3) on_join += uint32_t{positions[i] == side - 1};
    CHECK(on_join == side);
  }
}

}  // namespace bakewell
