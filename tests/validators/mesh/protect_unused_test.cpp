#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("protect-unused finds a pattern that covers nothing, and a mesh with nothing to protect from") {
  const RuleCheck rule("protect-unused");
  MeshFacts mesh = sound_mesh();
  CHECK(rule.passes(mesh));
  mesh.protect = {"Head*"};
  CHECK(mentions(rule.message(mesh), "Bakewell makes none of its levels"));
  mesh.chain.levels[0].origin = LodFacts::Origin::generated;
  CHECK(rule.passes(mesh));
  mesh.chain.idle_protection = {"Head*"};
  CHECK(mentions(rule.message(mesh), "matches 'Head*'."));
}

}  // namespace bakewell
