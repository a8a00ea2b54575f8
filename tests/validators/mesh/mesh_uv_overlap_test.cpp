#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("mesh-uv-overlap judges only the lightmap's set, which must be there") {
  const auto rule = RuleCheck::with_convention("mesh-uv-overlap", "lightmap_uv: 1");
  MeshFacts mesh = sound_mesh();
  mesh.inspection.uv_layouts = {{3, 0.5}};
  CHECK(mentions(rule.message(mesh), "no set 1"));
  mesh.inspection.uv_layouts.emplace_back();
  CHECK(rule.passes(mesh));
  mesh.inspection.uv_layouts[1] = {0.25, 0.5};
  CHECK(rule.message(mesh) ==
        "Its UV set 1 is for its lightmap, but reaches 0.25 outside 0 to 1 and overlaps itself on 50% of what it "
        "covers. That is set at rules.yaml:2.");
}

}  // namespace bakewell
