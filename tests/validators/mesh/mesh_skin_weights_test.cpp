#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("mesh-skin-weights counts the vertices with no weight, and names a node") {
  const RuleCheck rule("mesh-skin-weights");
  MeshFacts mesh = sound_mesh();
  CHECK(rule.passes(mesh));
  mesh.weight_faults = {2, "cuff"};
  CHECK(rule.message(mesh) == "2 vertices have no weight. The first is in 'cuff'.");
}

}  // namespace bakewell
