#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/landscape/facts.h"

namespace bakewell::terrain_already_carved {

void check(const CarvedSource& source, RuleContext& context) {
  context.report(fmt::format("{} already has roads carved into it.", source.path)).naming({source.path}).evidence =
      source.content.hex();
}

const Rule rule({.id = "terrain-already-carved",
                 .severity = Severity::warning,
                 .finds = "Source terrain that matches Bakewell's own carve under a road.",
                 .harm = "Roads are fitted to their own cuttings, and sink a little deeper each time round.",
                 .fix = "Restore the uncarved terrain. In an editor, keep the carve on an edit layer of its own, and "
                        "hide that when you export.",
                 .shares_causes = true},
                check);

}  // namespace bakewell::terrain_already_carved
