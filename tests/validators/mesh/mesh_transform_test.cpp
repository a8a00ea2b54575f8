#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("mesh-transform names each node with its scale") {
  const auto rule = RuleCheck::with_convention("mesh-transform", "transforms: applied");
  MeshFacts mesh = sound_mesh();
  CHECK(rule.passes(mesh));
  mesh.inspection.scaled_nodes = {{"Lid", {1, 2, 1}, true}};
  CHECK(
      rule.message(mesh) ==
      "Its transforms should be applied, but 'Lid' is mirrored and scaled by (1, 2, 1). That is set at rules.yaml:2.");
}

}  // namespace bakewell
