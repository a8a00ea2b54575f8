#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("lod-unskinned names the levels that lack the skin which another has") {
  const RuleCheck rule("lod-unskinned");
  MeshFacts mesh = sound_mesh();
  CHECK(rule.passes(mesh));
  mesh.chain.levels[0].is_skinned = true;
  CHECK(rule.message(mesh) == "Its level 1 has no skin, though level 0 has one.");
  mesh.chain.levels[1].is_skinned = true;
  CHECK(rule.passes(mesh));
  mesh.chain.levels[0].is_skinned = false;
  CHECK(rule.message(mesh) == "Its level 0 has no skin, though level 1 has one.");
}

}  // namespace bakewell
