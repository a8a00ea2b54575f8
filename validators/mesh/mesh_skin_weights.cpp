#include <fmt/format.h>

#include "kinds/mesh/facts.h"
#include "validators/rule.h"

namespace bakewell::mesh_skin_weights {

void check(const MeshFacts& mesh, RuleContext& context) {
  const WeightFaults& faults = mesh.weight_faults;
  if (faults.unweighted + faults.unnormalised == 0) return;
  const std::string message = fmt::format(
      "{} vertices have no weight, and {} more have weights that do not add up to 1. "
      "The worst, in '{}', add up to {:.2f}.",
      faults.unweighted, faults.unnormalised, faults.worst_node, faults.worst_sum);
  context.report(message)
      .measuring("vertices with no weight", faults.unweighted)
      .measuring("vertices that do not add up", faults.unnormalised);
}

const Rule rule({.id = "mesh-skin-weights",
                 .severity = Severity::error,
                 .finds = "Skinned vertices with no weight, or with weights that add up to more than 5% off 1.",
                 .harm = "They stay behind as spikes when the character moves, or bend otherwise than the artist saw.",
                 .fix = "Weight every vertex to a bone, then normalise all weights."},
                check);

}  // namespace bakewell::mesh_skin_weights
