#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("mesh-texture-missing lists the files") {
  const RuleCheck rule("mesh-texture-missing");
  MeshFacts mesh = sound_mesh();
  CHECK(rule.passes(mesh));
  mesh.missing_textures = {"wood.png"};
  CHECK(rule.message(mesh) == "Its materials need 1 file that cannot be found or read: wood.png.");
}

}  // namespace bakewell
