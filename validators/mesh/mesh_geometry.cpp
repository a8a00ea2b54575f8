#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"
#include "kinds/mesh/surface_faults.h"

namespace bakewell::mesh_geometry {

constexpr ConventionKey geometry_key{.key = "geometry",
                                     .form = ConventionKey::Form::word,
                                     .example = "sound",
                                     .meaning =
                                         "no shell is inside out, no face is doubled, lacks an area or is turned "
                                         "against its neighbours, and normals point out",
                                     .words = "sound"};

void check(const MeshFacts& mesh, RuleContext& context) {
  const auto wanted = context.convention(geometry_key);
  if (!wanted) return;
  const Soundness soundness = mesh.soundness();
  for (const SurfaceFaultKind& kind : surface_fault_kinds) {
    int total = 0;
    Names nodes;
    for (const auto& [node, faults] : soundness.unsound_nodes) {
      total += faults.*kind.count;
      if (faults.*kind.count > 0) nodes.push_back("'" + node + "'");
    }
    if (total == 0) continue;
    const std::string message =
        fmt::format("It has {}, in {}, and should have none.", counted(total, kind.noun), listed(nodes, 4));
    context.report_breach(*wanted, message, kind.fix).naming({kind.noun}).measuring("count", total);
  }
}

const Rule rule({.id = "mesh-geometry",
                 .severity = Severity::error,
                 .finds = "A mesh with an inside-out shell, flipped, doubled or degenerate faces, or normals that "
                          "point in or nowhere, where a convention says that geometry is sound.",
                 .harm = "Faces vanish or shade wrongly, and lighting and collision are baked from rubbish.",
                 .fix = "Recalculate its normals outward, and dissolve degenerate faces.",
                 .conventions = {geometry_key}},
                check);

}  // namespace bakewell::mesh_geometry
