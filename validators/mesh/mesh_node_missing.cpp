#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"

namespace bakewell::mesh_node_missing {

constexpr ConventionKey nodes_key{.key = "nodes",
                                  .form = ConventionKey::Form::patterns,
                                  .example = "[UCX_*]",
                                  .meaning = "each pattern matches the name of some node"};

void check(const MeshFacts& mesh, RuleContext& context) {
  const auto wanted = context.convention(nodes_key);
  if (!wanted) return;
  const Names& nodes = mesh.inspection.nodes;
  for (const std::string& pattern : wanted->words) {
    if (std::any_of(nodes.begin(), nodes.end(), [&](const std::string& node) { return name_matches(pattern, node); }))
      continue;
    const std::string message = fmt::format("It has no node like '{}'. Its nodes are {}.", pattern, listed(nodes, 6));
    context.report_breach(*wanted, message).naming({pattern});
  }
}

const Rule rule({.id = "mesh-node-missing",
                 .severity = Severity::error,
                 .finds = "A mesh without a node that a convention asks for, such as its collision.",
                 .harm = "The game looks for that node by its name.",
                 .fix = "Add the node or correct its name, and include it in the export.",
                 .conventions = {nodes_key}},
                check);

}  // namespace bakewell::mesh_node_missing
