#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("mesh-uv-overlap judges only the lightmap's set, which must be there") {
  const auto rule = RuleCheck::with_convention("mesh-uv-overlap", "lightmap_uv: 1");
  MeshFacts mesh = sound_mesh();
  Soundness soundness;
  mesh.soundness = [&] { return soundness; };
  soundness.uv_layouts = {{3, 0.5}};
  CHECK(mentions(rule.message(mesh), "no set 1"));
  soundness.uv_layouts.emplace_back();
  CHECK(rule.passes(mesh));
  soundness.uv_layouts[1] = {0.25, 0.5};
  CHECK(mentions(rule.message(mesh),
                 "reaches 0.25 outside 0 to 1 and overlaps itself on 50% of what it covers, where 0.1% may."));
  soundness.uv_layouts[1] = {.collapsed_share = 0.5};
  CHECK(mentions(rule.message(mesh), "gives no area to 50% of its surface"));
}

}  // namespace bakewell
