#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("mesh-pivot tells a base, a centre and the inside apart") {
  const auto passes = [](const char* place, std::array<double, 3> low) {
    MeshFacts mesh = sound_mesh();
    mesh.inspection.low = low;
    mesh.inspection.high = {low[0] + 2, low[1] + 2, low[2] + 2};
    return RuleCheck::with_convention("mesh-pivot", std::string("pivot: ") + place).passes(mesh);
  };
  CHECK(passes("base", {-1, 0, -1}));
  CHECK(passes("base", {0, -0.02, 0}));
  CHECK_FALSE(passes("base", {-1, -1, -1}));
  CHECK_FALSE(passes("base", {0.5, 0, -1}));
  CHECK(passes("centre", {-1, -1, -1}));
  CHECK_FALSE(passes("center", {-1, 0, -1}));
  CHECK(passes("inside", {-0.5, -1.5, 0}));
  CHECK_FALSE(passes("inside", {-1, 0.1, -1}));
}

TEST_CASE("mesh-pivot gives the distance") {
  MeshFacts mesh = sound_mesh();
  mesh.inspection.low = {900, 0, -1};
  mesh.inspection.high = {902, 2, 1};
  CHECK(RuleCheck::with_convention("mesh-pivot", "pivot: base").message(mesh) ==
        "Its pivot is 900 m from its base, where it should be. That is set at rules.yaml:2.");
  mesh.anatomy = {{{.name = "head", .is_bone = true}}, {{"Hat", {.by_bone = {{0, {1, 1}}}}}}};
  CHECK(RuleCheck::with_convention("mesh-pivot", "pivot: base").passes(mesh));
}

}  // namespace bakewell
