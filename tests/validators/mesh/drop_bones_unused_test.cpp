#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("drop-bones-unused finds a pattern or a level that names nothing") {
  const RuleCheck rule("drop-bones-unused");
  MeshFacts mesh = sound_mesh();
  CHECK(rule.passes(mesh));
  mesh.drop_bones = {{1, {"finger*"}}};
  CHECK(rule.passes(mesh));
  mesh.drop_bones = {{1, {"Finger*"}}};
  CHECK(rule.message(mesh) == "In its `drop_bones`, no bone matches 'Finger*'.");
  mesh.drop_bones = {{2, {"finger*"}}};
  CHECK(rule.message(mesh) == "In its `drop_bones`, there is no level 2.");
}

}  // namespace bakewell
