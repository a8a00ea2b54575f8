#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"

namespace bakewell::protect_unused {

void check(const MeshFacts& mesh, RuleContext& context) {
  if (mesh.protect.empty()) return;
  if (mesh.chain.levels.front().origin != LodFacts::Origin::generated) {
    context.report("It has `protect`, but Bakewell makes none of its levels.", {},
                   "Add `lods: auto`, or take `protect` out.");
    return;
  }
  Names patterns;
  for (const std::string& pattern : mesh.chain.idle_protection) patterns.push_back("'" + pattern + "'");
  if (patterns.empty()) return;
  context
      .report(fmt::format("In its `protect`, no node, material or bone that has any of its surface matches {}.",
                          listed(patterns)))
      .naming(mesh.chain.idle_protection);
}

const Rule rule(
    {.id = "protect-unused",
     .severity = Severity::warning,
     .finds = "An entry of `protect` that covers nothing of the mesh, or `protect` on a mesh with no generated levels.",
     .harm = "What was meant to keep its detail loses it with the rest.",
     .fix =
         "Correct the pattern. Letter case counts, and `bakewell facts` lists the mesh's nodes, materials and bones."},
    check);

}  // namespace bakewell::protect_unused
