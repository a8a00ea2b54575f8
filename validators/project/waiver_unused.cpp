#include <fmt/format.h>

#include "diagnostics/diagnostics.h"
#include "diagnostics/rule.h"

namespace bakewell::waiver_unused {

void check(const WaiverUse& use, RuleContext& context) {
  if (use.hid_a_finding || entry_of(use.waiver.rule).depends_on_command) return;
  context.report(fmt::format("There is no {} for this waiver to hide.", use.waiver.rule)).naming({use.waiver.rule});
}

const Rule rule({.id = "waiver-unused",
                 .severity = Severity::warning,
                 .finds = "A waiver that matches no finding.",
                 .harm = "It would hide that fault if it came back.",
                 .fix = "Remove it, or correct its `asset`.",
                 .withdraws_asset = false,
                 .depends_on_command = true,
                 .needs_whole_project = true},
                check);

}  // namespace bakewell::waiver_unused
