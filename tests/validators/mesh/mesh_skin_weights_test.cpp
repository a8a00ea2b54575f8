#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("mesh-skin-weights counts both faults and names the worst node") {
  const RuleCheck rule("mesh-skin-weights");
  MeshFacts mesh = sound_mesh();
  CHECK(rule.passes(mesh));
  mesh.weight_faults = {.unweighted = 2, .unnormalised = 5, .worst_sum = 0.4, .worst_node = "cuff"};
  CHECK(rule.message(mesh).starts_with("2 vertices have no weight, and 5 more"));
  CHECK(rule.message(mesh).ends_with("in 'cuff', add up to 0.40."));
}

}  // namespace bakewell
