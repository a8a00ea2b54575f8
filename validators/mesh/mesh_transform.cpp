#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"

namespace bakewell::mesh_transform {

constexpr ConventionKey transforms_key{.key = "transforms",
                                       .form = ConventionKey::Form::word,
                                       .example = "applied",
                                       .meaning = "nothing that is drawn is scaled or mirrored by a node",
                                       .words = "applied"};

void check(const MeshFacts& mesh, RuleContext& context) {
  const auto wanted = context.convention(transforms_key);
  if (!wanted || mesh.inspection.scaled_nodes.empty()) return;
  Names faults;
  for (const auto& [name, scale, is_mirrored] : mesh.inspection.scaled_nodes)
    faults.push_back(fmt::format("'{}' is {}scaled by ({:.4g}, {:.4g}, {:.4g})", name,
                                 is_mirrored ? "mirrored and " : "", scale[0], scale[1], scale[2]));
  context.report_breach(*wanted, fmt::format("Its transforms should be applied, but {}.", listed(faults, 3)))
      .measuring("nodes", count_of(faults));
}

const Rule rule({.id = "mesh-transform",
                 .severity = Severity::error,
                 .finds = "A mesh that a node scales or mirrors, where a convention says that transforms are applied.",
                 .harm = "Engines differ in what they do with it: collision, lighting and attached things go wrong.",
                 .fix = "Apply or freeze the scale of that node and of its parents, and export again.",
                 .conventions = {transforms_key}},
                check);

}  // namespace bakewell::mesh_transform
