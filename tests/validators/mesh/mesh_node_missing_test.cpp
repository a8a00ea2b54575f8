#include "tests/support/rule_check.h"
#include "tests/validators/mesh/sound_mesh.h"

namespace bakewell {

TEST_CASE("mesh-node-missing wants a node for each pattern") {
  MeshFacts mesh = sound_mesh();
  mesh.inspection.nodes = {"Cup", "UCX_Cup"};
  CHECK(RuleCheck::with_convention("mesh-node-missing", "nodes: [UCX_*]").passes(mesh));
  CHECK(RuleCheck::with_convention("mesh-node-missing", "nodes: [UCX_*, SOCKET_*]").message(mesh) ==
        "It has no node like 'SOCKET_*'. Its nodes are Cup and UCX_Cup. That is set at rules.yaml:2.");
}

}  // namespace bakewell
