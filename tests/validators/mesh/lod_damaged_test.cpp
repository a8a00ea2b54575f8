#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("lod-damaged holds an authored level to 85% of the silhouette, or 80% with cards") {
  const RuleCheck rule("lod-damaged");
  MeshFacts mesh = sound_mesh();
  LodFacts& level = mesh.chain.levels[1];
  level.silhouette = 0.85;
  CHECK(rule.passes(mesh));
  level.silhouette = 0.82;
  CHECK(rule.message(mesh) == "Level 1 keeps only 82% of level 0's silhouette. The limit is 85%.");
  CHECK(RuleCheck("lod-damaged", "{solid: 0.8}").passes(mesh));
  mesh.chain.has_cards = true;
  CHECK(rule.passes(mesh));
  level.silhouette = 0.7;
  CHECK(mentions(rule.message(mesh), "The limit is 80%."));
}

TEST_CASE("lod-damaged blames the weights of a level that fails only when bent") {
  MeshFacts mesh = sound_mesh();
  mesh.chain.levels[1].is_skinned = true;
  mesh.chain.levels[1].bent_silhouette = 0.6;
  const Finding finding = RuleCheck("lod-damaged").finding(mesh);
  CHECK(mentions(finding.message, "60% of level 0's silhouette once its bones bend"));
  CHECK(mentions(finding.fix, "skin weights"));
}

TEST_CASE("lod-damaged allows a tenth of an authored level's paint to be wrong") {
  MeshFacts mesh = sound_mesh();
  LodFacts& level = mesh.chain.levels[1];
  level.paint = 0.1;
  CHECK(RuleCheck("lod-damaged").passes(mesh));
  level.paint = 0.23;
  const Finding finding = RuleCheck("lod-damaged").finding(mesh);
  CHECK(finding.message == "Level 1 has the wrong colour over 23% of what is seen of it. The limit is 10%.");
  CHECK(mentions(finding.fix, "UVs"));
  CHECK(RuleCheck("lod-damaged", "{paint: 0.25}").passes(mesh));
}

}  // namespace bakewell
