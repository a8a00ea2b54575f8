#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"

namespace bakewell::mesh_skin_weights {

void check(const MeshFacts& mesh, RuleContext& context) {
  const auto& [count, node] = mesh.weight_faults;
  if (count == 0) return;
  const std::string message = count == 1
                                  ? fmt::format("1 vertex has no weight, in '{}'.", node)
                                  : fmt::format("{} vertices have no weight. The first is in '{}'.", count, node);
  context.report(message).measuring("vertices with no weight", count);
}

const Rule rule({.id = "mesh-skin-weights",
                 .severity = Severity::error,
                 .finds = "Skinned vertices with no weight. Weights that only do not add up to 1 are normalised.",
                 .harm = "They stay behind as spikes when the character moves.",
                 .fix = "Weight every vertex to a bone."},
                check);

}  // namespace bakewell::mesh_skin_weights
