#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("mesh-uv names the nodes with the fewest sets") {
  MeshFacts mesh = sound_mesh();
  mesh.inspection.uv_sets = {{"Cup", 2}, {"Lid", 1}};
  CHECK(RuleCheck::with_convention("mesh-uv", "uv_sets: 1").passes(mesh));
  CHECK(RuleCheck::with_convention("mesh-uv", "uv_sets: 2").message(mesh) ==
        "It has 1 UV set in 'Lid', and should have at least 2. That is set at rules.yaml:2.");
}

}  // namespace bakewell
