#include "validators/meshes/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("mesh-budget",
                "A mesh with more triangles at level 0 than the project's limit. There is none by default.",
                "It costs more of the frame than was agreed.", "Reduce it, or start its `ratios` below 1.");

}  // namespace

Findings check_budget(const Subject& mesh, const ChainFacts& facts, const CheckLimits& limits) {
  const int triangles = facts.levels.front().triangles;
  if (!limits.mesh_triangles || triangles <= *limits.mesh_triangles) return {};
  return {rule.found(mesh, fmt::format("It has {} triangles, {} over the budget of {}.", triangles,
                                       triangles - *limits.mesh_triangles, *limits.mesh_triangles))};
}

}  // namespace bakewell
