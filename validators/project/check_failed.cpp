#include <fmt/format.h>

#include "assets/asset.h"
#include "diagnostics/rule.h"

namespace bakewell::check_failed {

void check(const CheckFailure& failure, RuleContext& context) {
  const std::string assets =
      failure.unchecked.size() == 1 ? failure.unchecked.front().text() : counted(failure.unchecked.size(), "asset");
  const std::string output = failure.output.empty() ? "" : "\n" + failure.output;
  context.report(fmt::format("Check '{}' gave no answer for {}: {}.{}", failure.check, assets, failure.cause, output))
      .naming({failure.check});
}

const Rule rule(
    {.id = "check-failed",
     .severity = Severity::error,
     .finds = "A project's own check whose program crashed, ran out of time or printed something else than findings.",
     .harm = "Those assets are unchecked. If the check's findings are errors, they are not published.",
     .fix = "Mend the program. To try it alone, pipe `bakewell facts ASSET` into it.",
     .withdraws_asset = false,
     .is_always_an_error = true},
    check);

}  // namespace bakewell::check_failed
