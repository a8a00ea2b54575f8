#include "geometry/meshes/nodes.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Any matrix is kept whole, in two nodes if it shears") {
  Dice dice(1);
  for (int trial = 0; trial < 200; ++trial) {
    const auto random = [&] { return glm::dvec3{dice.between(-2, 2), dice.between(-2, 2), dice.between(-2, 2)}; };
    const bool shears = trial % 2 == 0;
    const bool is_flat = trial % 5 == 0;
    glm::dmat4 matrix =
        Pose{random(), glm::normalize(glm::dquat(1, random())), random() * glm::dvec3(1, is_flat ? 0 : 1, 1)}.matrix();
    if (shears) matrix[0] += matrix[2];
    Model model;
    const int node = add_node(model, {"Brace"}, matrix);
    CAPTURE(trial);
    CHECK(model.nodes.size() == (shears ? 2 : 1));
    for (int column = 0; column < 4; ++column)
      REQUIRE(glm::distance(world_matrices(model)[node][column], matrix[column]) < 1e-9);
  }
}

}  // namespace bakewell
