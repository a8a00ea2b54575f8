#include "validators/meshes/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("mesh-scale", "A mesh, or a character's body, of an unlikely size.",
                "It was probably exported in the wrong unit, and is a speck or a giant in the game.",
                "Check the unit and the scale that it was exported with.");

}  // namespace

Findings check_scale(const Subject& mesh, const ChainFacts& facts, bool is_body, const CheckLimits& limits) {
  const double least_m = is_body ? limits.least_body_m : limits.least_size_m;
  const double most_m = is_body ? limits.most_body_m : limits.most_size_m;
  if (facts.size_m >= least_m && facts.size_m <= most_m) return {};
  return {rule.found(mesh, fmt::format("Its longest side is {:.4g} m, and a {} should be from {:g} to {:g} m.",
                                       facts.size_m, is_body ? "body" : "mesh", least_m, most_m))};
}

}  // namespace bakewell
