#include <fmt/format.h>

#include "diagnostics/diagnostics.h"
#include "diagnostics/rule.h"

namespace bakewell::baseline_spent {

void check(const SpentEntry& spent, RuleContext& context) {
  const BaselineEntry& entry = spent.entry;
  const std::string names = entry.names.empty() ? "" : " (" + listed(entry.names, 4) + ")";
  context.report(fmt::format("The {} that the baseline accepts{} is gone.", entry.rule, names));
}

const Rule rule({.id = "baseline-spent",
                 .severity = Severity::warning,
                 .finds = "An entry of the baseline whose finding is gone.",
                 .harm = "A machine that never saw the fault mended would accept it if it came back.",
                 .fix = "Run `bakewell baseline --prune`, and commit the baseline.",
                 .withdraws_asset = false,
                 .depends_on_command = true,
                 .shares_causes = true,
                 .topic = RuleEntry::Topic::baseline},
                check);

}  // namespace bakewell::baseline_spent
