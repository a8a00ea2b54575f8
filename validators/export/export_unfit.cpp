#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/export/facts.h"

namespace bakewell::export_unfit {

void check(const ExportFacts& facts, RuleContext& context) {
  if (facts.misfit.empty()) return;
  context.report(fmt::format("It cannot be written, as {}.", facts.misfit));
}

const Rule rule({.id = "export-unfit",
                 .severity = Severity::error,
                 .finds = "A landscape that does not fit one of its exports.",
                 .harm = "The engine would get clipped heights, or a file that it cannot open.",
                 .fix = "Change the export's keys as the message says."},
                check);

}  // namespace bakewell::export_unfit
