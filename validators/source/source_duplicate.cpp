#include <fmt/format.h>

#include "assets/asset.h"
#include "diagnostics/rule.h"

namespace bakewell::source_duplicate {

void check(const DuplicateSources& sources, RuleContext& context) {
  context.report(fmt::format("These files have the same content: {}.", listed(sources.paths, 8)))
      .naming({sources.paths.front()})
      .measuring("files", count_of(sources.paths));
}

const Rule rule({.id = "source-duplicate",
                 .severity = Severity::note,
                 .finds = "Models or images that are copies of each other.",
                 .harm = "The game may load each, and an edit of one leaves the others behind.",
                 .fix = "Keep one, and point whatever used the others at it.",
                 .withdraws_asset = false,
                 .needs_whole_project = true},
                check);

}  // namespace bakewell::source_duplicate
