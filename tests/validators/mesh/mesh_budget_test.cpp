#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("mesh-budget counts level 0 against the project's budget") {
  const RuleCheck rule("mesh-budget");
  MeshFacts mesh = sound_mesh();
  CHECK(rule.passes(mesh));
  CHECK(RuleCheck("mesh-budget", "1000").passes(mesh));
  CHECK(RuleCheck("mesh-budget", "600").message(mesh) == "It has 1000 triangles, 400 over the budget of 600.");
}

}  // namespace bakewell
