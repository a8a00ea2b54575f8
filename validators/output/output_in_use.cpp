#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "engine/output_clash.h"

namespace bakewell::output_in_use {

void check(const HeldOutput& held, RuleContext& context) {
  context.report(fmt::format("{} is out of date, as another program has it open.", held.path));
}

const Rule rule({.id = "output-in-use",
                 .severity = Severity::error,
                 .finds = "An output that Windows would not let Bakewell replace or remove, even after three seconds. "
                          "It cannot be waived or lowered.",
                 .harm = "The game would load the old file.",
                 .fix = "Close it in the editor or viewer, and build again. If a virus scanner is the cause, have it "
                        "leave the output folder out.",
                 .withdraws_asset = false,
                 .is_always_an_error = true},
                check);

}  // namespace bakewell::output_in_use
