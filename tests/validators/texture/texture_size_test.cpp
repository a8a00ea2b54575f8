#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("texture-size judges a texture, and each of a mesh's") {
  const auto rule = RuleCheck::with_convention("texture-size", "texture_size: 2048, power_of_two: true");
  CHECK(rule.passes(TextureFacts{.size = {"a.png", 2048, 16}}));
  CHECK(rule.message(TextureFacts{.size = {"a.png", 16, 4096}}) ==
        "a.png is 16 by 4096 pixels, and the limit is 2048 a side. That is set at rules.yaml:2.");
  CHECK(mentions(rule.message(TextureFacts{.size = {"a.png", 16, 24}}), "power of two"));
  MeshFacts mesh = sound_mesh();
  mesh.textures = {{"a.png", 64, 64}, {"b.png", 8191, 3000}};
  CHECK(rule.findings(mesh).size() == 2);
  CHECK(RuleCheck::with_convention("texture-size", "power_of_two: false").passes(mesh));
}

}  // namespace bakewell
