#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("lod-target-missed allows a quarter more, and blames seams where there are many") {
  const RuleCheck rule("lod-target-missed");
  MeshFacts mesh = sound_mesh();
  CHECK(rule.passes(mesh));
  LevelFacts& level = mesh.chain.levels[1];
  level.triangles = 625;
  CHECK(rule.passes(mesh));
  level.triangles = 626;
  CHECK(mentions(rule.message(mesh), "Level 1 has 626 triangles where 500 were asked for"));
  CHECK(RuleCheck("lod-target-missed", "2").passes(mesh));
  level.seam_share = 0.6;
  CHECK(mentions(rule.message(mesh), "60% of its corners lie on seams"));
}

}  // namespace bakewell
