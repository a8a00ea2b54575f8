#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("lod-target-missed allows a quarter more, and gives the cause") {
  const RuleCheck rule("lod-target-missed");
  MeshFacts mesh = sound_mesh();
  LodFacts& level = mesh.chain.levels[1];
  level.wanted_triangles = 5000;
  level.triangles = 6250;
  CHECK(rule.passes(mesh));
  level.triangles = 6251;
  CHECK(mentions(rule.message(mesh), "Level 1 has 6251 triangles where 5000 were asked for"));
  CHECK(RuleCheck("lod-target-missed", "2").passes(mesh));
  CHECK(mentions(rule.message(mesh), "cannot collapse without folding over"));
  level.stake = Stake::silhouette;
  CHECK(mentions(rule.message(mesh), "it would lose too much of its shape"));
  level.stake = Stake::paint;
  CHECK(mentions(rule.message(mesh), "would have the wrong colour"));
}

TEST_CASE("lod-target-missed says nothing of a few dozen triangles") {
  MeshFacts mesh = sound_mesh();
  mesh.chain.levels[1] = {.triangles = 96, .wanted_triangles = 12};
  CHECK(RuleCheck("lod-target-missed").passes(mesh));
}

}  // namespace bakewell
