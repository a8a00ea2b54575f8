#include "geometry/levels/uv_projector.h"

#include "geometry/levels/chain.h"
#include "tests/support/level_models.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A mesh that is all seams reaches an eighth, and each triangle stays inside one island") {
  constexpr int cells_a_side = 40;
  Model model = make_patchwork(24, cells_a_side);
  const ChainFacts facts = build_chain(model, {{1, 0.125}});
  CHECK(facts.levels[1].triangles <= facts.levels[1].wanted_triangles);
  CHECK(facts.levels[1].error_m < 0.08);
  const Part& level = model.parts.back();
  REQUIRE(level.level == 1);
  const auto in_cells = [&](size_t corner) {
    const size_t first = 2 * size_t{level.indices[corner]};
    return glm::dvec2(level.uv_sets[0][first], level.uv_sets[0][first + 1]) * double{cells_a_side};
  };
  for (size_t corner = 0; corner < level.indices.size(); ++corner) {
    const glm::dvec2 from_middle = in_cells(corner) - glm::floor(in_cells(corner - corner % 3)) - 0.5;
    REQUIRE(std::abs(from_middle.x) <= 0.25);
    REQUIRE(std::abs(from_middle.y) <= 0.25);
  }
}

}  // namespace bakewell
