#include "validators/meshes/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("mesh-skin-weights",
                "Skinned vertices with no weight, or with weights that add up to more than 5% off 1.",
                "They stay behind as spikes when the character moves, or bend otherwise than the artist saw.",
                "Weight every vertex to a bone, then normalise all weights.");

}  // namespace

Findings check_skin_weights(const Subject& mesh, const WeightFaults& faults) {
  if (faults.unweighted + faults.unnormalised == 0) return {};
  return {rule.found(mesh, fmt::format("{} vertices have no weight, and {} more have weights that do not add up to 1. "
                                       "The worst, in '{}', add up to {:.2f}.",
                                       faults.unweighted, faults.unnormalised, faults.worst_node, faults.worst_sum))};
}

}  // namespace bakewell
