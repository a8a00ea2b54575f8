#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("mesh-geometry gives one finding for each kind of fault") {
  const auto rule = RuleCheck::with_convention("mesh-geometry", "geometry: sound");
  MeshFacts mesh = sound_mesh();
  Soundness soundness;
  mesh.soundness = [&] { return soundness; };
  CHECK(rule.passes(mesh));
  soundness.unsound_nodes = {{"Cup", {.inside_out_shells = 1}}, {"Lid", {.inside_out_shells = 2}}};
  CHECK(rule.message(mesh) ==
        "It has 3 inside-out shells, in 'Cup' and 'Lid', and should have none. That is set at rules.yaml:2.");
  soundness.unsound_nodes["Lid"] = {1, 1, 1};
  CHECK(rule.findings(mesh).size() == 3);
}

}  // namespace bakewell
