#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("mesh-materials lists the materials of level 0") {
  MeshFacts mesh = sound_mesh();
  mesh.inspection.covers = {{"wood"}, {"iron"}};
  CHECK(RuleCheck::with_convention("mesh-materials", "materials: 2").passes(mesh));
  CHECK(RuleCheck::with_convention("mesh-materials", "materials: 1").message(mesh) ==
        "It has 2 materials, and the limit is 1: 'wood' and 'iron'. That is set at rules.yaml:2.");
}

}  // namespace bakewell
