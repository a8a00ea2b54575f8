#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("mesh-texel-density judges each material that has a colour map") {
  const auto rule = RuleCheck::with_convention("mesh-texel-density", "texel_density: [256, 1024]");
  MeshFacts mesh = sound_mesh();
  mesh.inspection.covers = {{"wood", 0, 4, 1}, {"plain", -1, 4, 0}};
  mesh.textures_by_image[0] = {"wood.png", 1024, 256};
  CHECK(rule.passes(mesh));
  mesh.inspection.covers[0].area_m2 = 16;
  CHECK(rule.message(mesh) ==
        "Material 'wood' has 128 texels a metre, and should have from 256 to 1024. That is set at rules.yaml:2.");
}

}  // namespace bakewell
