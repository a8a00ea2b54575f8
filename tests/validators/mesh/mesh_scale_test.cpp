#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("mesh-scale holds a body to a narrower range") {
  const RuleCheck rule("mesh-scale");
  MeshFacts mesh = sound_mesh();
  CHECK(rule.passes(mesh));
  mesh.chain.size_m = 180;
  CHECK(rule.passes(mesh));
  mesh.is_body = true;
  CHECK(rule.message(mesh) == "Its longest side is 180 m, and a body should be from 0.1 to 30 m.");
  CHECK(RuleCheck("mesh-scale", "{most_body: 200}").passes(mesh));
  mesh.is_body = false;
  mesh.chain.size_m = 0.0005;
  CHECK(rule.message(mesh).ends_with("a mesh should be from 0.001 to 2000 m."));
}

}  // namespace bakewell
